import type { SQSRecord } from 'aws-lambda';
import { clientOptions } from './client.ts';

/** What the extractor asks of SQS. A batch in which nothing fails asks nothing. */
export interface Queue {
  /** The record comes back after so many seconds, unless it is deleted first. */
  hide(record: SQSRecord, seconds: number): Promise<void>;
  send(queueArn: string, body: string): Promise<void>;
}

export function queueUrlOf(arn: string): string {
  const [, , , region, account, name] = arn.split(':');
  return `https://sqs.${region}.amazonaws.com/${account}/${name}`;
}

export function sqsQueue(): Queue {
  async function connect() {
    const { SQSClient, ChangeMessageVisibilityCommand, SendMessageCommand } = await import('./sqs-client.ts');
    const client = new SQSClient({ ...clientOptions(), useQueueUrlAsEndpoint: false });
    return { client, ChangeMessageVisibilityCommand, SendMessageCommand };
  }
  let connection: ReturnType<typeof connect> | undefined;
  const sqs = (): ReturnType<typeof connect> => {
    connection ??= connect();
    return connection;
  };

  return {
    async hide({ eventSourceARN, receiptHandle }, seconds) {
      const { client, ChangeMessageVisibilityCommand } = await sqs();
      const change = { QueueUrl: queueUrlOf(eventSourceARN), ReceiptHandle: receiptHandle, VisibilityTimeout: seconds };
      await client.send(new ChangeMessageVisibilityCommand(change));
    },
    async send(queueArn, body) {
      const { client, SendMessageCommand } = await sqs();
      await client.send(new SendMessageCommand({ QueueUrl: queueUrlOf(queueArn), MessageBody: body }));
    },
  };
}
