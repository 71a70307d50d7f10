// The job that every peer does: one model call and one stored object for each record, side by side.
import { PutObjectCommand, S3Client } from '@aws-sdk/client-s3';

export const modelId = process.env.MODEL_ID;
export const endpoint = process.env.AWS_ENDPOINT_URL_BEDROCK_RUNTIME;
export const rules = PEER_RULES;
export const tool = PEER_TOOL;

export function handlerFor(read) {
  const s3 = new S3Client({});

  async function take({ body }) {
    const { id, from, subject, body: text } = JSON.parse(body);
    const Body = JSON.stringify({ id, ...(await read(`From: ${from}\nSubject: ${subject}\n\n${text}`)) });
    await s3.send(new PutObjectCommand({ Bucket: process.env.RESULTS_BUCKET, Key: `results/${id}.json`, Body }));
  }

  return async ({ Records }) => {
    const settled = await Promise.allSettled(Records.map(take));
    for (const { reason } of settled) if (reason) console.error(reason);
    const failed = Records.filter((_, i) => settled[i].status === 'rejected');
    return { batchItemFailures: failed.map(({ messageId }) => ({ itemIdentifier: messageId })) };
  };
}
