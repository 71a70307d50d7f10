// A Lambda function that passes each booked order on to a TMS. Its rule and rights are in docs/results.md.
import { GetObjectCommand, S3Client } from '@aws-sdk/client-s3';

interface ResultEvent {
  detail: { environment: string; action: string; bucket: string; key: string };
}

interface Result {
  action: string;
  orders: { order_id: string }[];
}

const s3 = new S3Client();

export async function handler({ detail }: ResultEvent): Promise<void> {
  // Environments that share an account share its bus, and a test order must never reach the real TMS.
  if (detail.environment !== process.env.INTAKE_ENVIRONMENT || detail.action !== 'book') return;
  const { Body } = await s3.send(new GetObjectCommand({ Bucket: detail.bucket, Key: detail.key }));
  const result: Result = JSON.parse((await Body?.transformToString()) ?? '');
  for (const order of result.orders) await createOnce(order);
}

/**
 * An event can come twice, even at once, so only the TMS can tell that an order is new: by a unique key on `order_id`.
 * Put your own TMS's call here. If it throws, Lambda tries the event again.
 */
async function createOnce(order: Result['orders'][number]): Promise<void> {
  const { ok, status } = await fetch(`${process.env.TMS_URL}/orders/${order.order_id}`, {
    method: 'PUT',
    headers: { 'content-type': 'application/json', 'if-none-match': '*' },
    body: JSON.stringify(order),
    signal: AbortSignal.timeout(10_000),
  });
  if (!ok && status !== 412) throw new Error(`The TMS answered ${status} for order ${order.order_id}.`);
}
