import { GetQueueAttributesCommand, SendMessageCommand } from '@aws-sdk/client-sqs';
import type { Environment } from '../environment.ts';

export interface QueueState {
  arn: string;
  waiting: number;
  /** Being worked on, or hidden until the next try. */
  hidden: number;
}

export async function stateOf(queueUrl: string, { sqs }: Environment): Promise<QueueState> {
  const { Attributes = {} } = await sqs.send(
    new GetQueueAttributesCommand({ QueueUrl: queueUrl, AttributeNames: ['All'] }),
  );
  return {
    arn: Attributes.QueueArn ?? '',
    waiting: Number(Attributes.ApproximateNumberOfMessages),
    hidden: Number(Attributes.ApproximateNumberOfMessagesNotVisible),
  };
}

export async function enqueue(body: string, { sqs, outputs }: Environment): Promise<void> {
  await sqs.send(new SendMessageCommand({ QueueUrl: outputs.queueUrl, MessageBody: body }));
}
