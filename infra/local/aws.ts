import { randomUUID } from 'node:crypto';
import type { IncomingHttpHeaders } from 'node:http';
import { register } from 'node:module';
import { CreateBucketCommand, PutBucketNotificationConfigurationCommand, S3Client } from '@aws-sdk/client-s3';
import {
  CreateQueueCommand,
  DeleteMessageCommand,
  GetQueueAttributesCommand,
  ReceiveMessageCommand,
  SendMessageCommand,
  SQSClient,
} from '@aws-sdk/client-sqs';
import type { SQSBatchResponse, SQSEvent, SQSRecord } from 'aws-lambda';
import { QUEUE } from '../../functions/extract/timing.ts';
import type { Announcement } from '../../shared/aws/events.ts';
import { FOLDERS } from '../../shared/pipeline/keys.ts';

const REGION = 'eu-central-1';
const BUCKET = 'freight-intake';

export interface LocalEvent {
  source: string;
  'detail-type': string;
  detail: Announcement;
}

/** A queue, its dead-letter queue, a bucket and an event bus, in memory, on one loopback port. */
export interface LocalAws {
  endpoint: string;
  bucket: string;
  queueUrl: string;
  deadLetterQueueUrl: string;
  s3: S3Client;
  sqs: SQSClient;
  /** Every event that was put. */
  events: LocalEvent[];
  /** The variables that point the extractor, and any AWS client, at these services. */
  env: Record<string, string>;
  send(body: string): Promise<void>;
  /** Does what Lambda does: receives one batch, calls the handler, and deletes what did not fail. Gives its size. */
  deliver(handler: (event: SQSEvent) => Promise<SQSBatchResponse>, batchSize?: number): Promise<number>;
  close(): Promise<void>;
}

export async function startLocalAws({ port = 0, queue = QUEUE } = {}): Promise<LocalAws> {
  const events: LocalEvent[] = [];
  const server = await emulator(events);
  const endpoint = await server.listen({ port, host: '127.0.0.1' });
  const options = { endpoint, region: REGION, credentials: { accessKeyId: 'local', secretAccessKey: 'local' } };
  const s3 = new S3Client({ ...options, forcePathStyle: true });
  const sqs = new SQSClient({ ...options, useQueueUrlAsEndpoint: false });

  const deadLetters = await createQueue(sqs, 'dead-letters', {});
  const messages = await createQueue(sqs, 'messages', {
    VisibilityTimeout: String(queue.visibilitySeconds),
    RedrivePolicy: JSON.stringify({ deadLetterTargetArn: deadLetters.arn, maxReceiveCount: queue.maxReceiveCount }),
  });
  await createBucket(s3, messages.arn);

  return {
    endpoint,
    bucket: BUCKET,
    queueUrl: messages.url,
    deadLetterQueueUrl: deadLetters.url,
    s3,
    sqs,
    events,
    env: {
      AWS_ENDPOINT_URL: endpoint,
      AWS_REGION: REGION,
      AWS_ACCESS_KEY_ID: 'local',
      AWS_SECRET_ACCESS_KEY: 'local',
      AWS_EC2_METADATA_DISABLED: 'true',
      RESULTS_BUCKET: BUCKET,
      EVENT_BUS: 'default',
      DEAD_LETTER_QUEUE_ARN: deadLetters.arn,
    },
    async send(body) {
      await sqs.send(new SendMessageCommand({ QueueUrl: messages.url, MessageBody: body }));
    },
    async deliver(handler, batchSize = 10) {
      const records = await receive(sqs, messages, batchSize);
      if (records.length === 0) return 0;
      const { batchItemFailures } = await handler({ Records: records });
      const done = records.filter(({ messageId }) => !batchItemFailures.some((f) => f.itemIdentifier === messageId));
      for (const { receiptHandle } of done) {
        await sqs.send(new DeleteMessageCommand({ QueueUrl: messages.url, ReceiptHandle: receiptHandle }));
      }
      return records.length;
    },
    async close() {
      s3.destroy();
      sqs.destroy();
      await server.close();
    },
  };
}

/** fauxqs imports node:sqlite, which Node 20 lacks and which its in-memory mode never opens. */
const WITHOUT_SQLITE = `export const resolve = (name, context, next) => name === 'node:sqlite'
  ? { url: 'data:text/javascript,export class DatabaseSync {}', shortCircuit: true }
  : next(name, context)`;

type IncomingCall = { headers: IncomingHttpHeaders; body: unknown };

async function emulator(events: LocalEvent[]): Promise<ReturnType<typeof import('fauxqs').buildApp>> {
  register(`data:text/javascript,${encodeURIComponent(WITHOUT_SQLITE)}`);
  const { buildApp } = await import('fauxqs');
  const app = buildApp({ logger: false, defaultRegion: REGION });
  // fauxqs has no EventBridge.
  app.addHook('preHandler', async (request: IncomingCall, reply: { send(body: object): unknown }) => {
    if (request.headers['x-amz-target'] !== 'AWSEvents.PutEvents') return;
    const entries: { Source: string; DetailType: string; Detail: string }[] = JSON.parse(String(request.body)).Entries;
    for (const { Source, DetailType, Detail } of entries) {
      events.push({ source: Source, 'detail-type': DetailType, detail: JSON.parse(Detail) });
    }
    return reply.send({ FailedEntryCount: 0, Entries: entries.map(() => ({ EventId: randomUUID() })) });
  });
  return app;
}

interface LocalQueue {
  url: string;
  arn: string;
}

async function createQueue(sqs: SQSClient, name: string, attributes: Record<string, string>): Promise<LocalQueue> {
  const { QueueUrl = '' } = await sqs.send(new CreateQueueCommand({ QueueName: name, Attributes: attributes }));
  const { Attributes } = await sqs.send(new GetQueueAttributesCommand({ QueueUrl, AttributeNames: ['QueueArn'] }));
  return { url: QueueUrl, arn: Attributes?.QueueArn ?? '' };
}

async function createBucket(s3: S3Client, queueArn: string): Promise<void> {
  await s3.send(new CreateBucketCommand({ Bucket: BUCKET }));
  const inbox = { Key: { FilterRules: [{ Name: 'prefix' as const, Value: FOLDERS.inbox }] } };
  await s3.send(
    new PutBucketNotificationConfigurationCommand({
      Bucket: BUCKET,
      NotificationConfiguration: {
        QueueConfigurations: [{ QueueArn: queueArn, Events: ['s3:ObjectCreated:*'], Filter: inbox }],
      },
    }),
  );
}

async function receive(sqs: SQSClient, queue: LocalQueue, batchSize: number): Promise<SQSRecord[]> {
  const { Messages = [] } = await sqs.send(
    new ReceiveMessageCommand({
      QueueUrl: queue.url,
      MaxNumberOfMessages: batchSize,
      MessageSystemAttributeNames: ['All'],
    }),
  );
  return Messages.map((message) => ({
    messageId: message.MessageId ?? '',
    receiptHandle: message.ReceiptHandle ?? '',
    body: message.Body ?? '',
    attributes: message.Attributes as SQSRecord['attributes'],
    messageAttributes: {},
    md5OfBody: message.MD5OfBody ?? '',
    eventSource: 'aws:sqs',
    eventSourceARN: queue.arn,
    awsRegion: REGION,
  }));
}
