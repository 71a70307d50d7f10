import { ChangeMessageVisibilityCommand } from '@aws-sdk/client-sqs';
import type { SQSBatchResponse, SQSEvent } from 'aws-lambda';
import type { LocalAws } from '../aws.ts';
import type { LocalLambda } from '../lambda.ts';
import type { Synthesized } from '../template.ts';
import type { Gate } from './gate.ts';

/** A message's waits in the queue are this many times shorter than on AWS. */
export const WAIT_SCALE = 120;

export interface QueueSettings {
  visibilitySeconds: number;
  maxReceiveCount: number;
  retentionDays: number;
  batchSize: number;
  timeoutSeconds: number;
}

export function queueSettingsOf({ one }: Synthesized): QueueSettings {
  const queue = one('SQS::Queue', 'StorageQueue');
  return {
    visibilitySeconds: queue.VisibilityTimeout,
    maxReceiveCount: queue.RedrivePolicy.maxReceiveCount,
    retentionDays: queue.MessageRetentionPeriod / 86_400,
    batchSize: one('Lambda::EventSourceMapping').BatchSize,
    timeoutSeconds: one('Lambda::Function', 'Extractor').Timeout,
  };
}

export interface Poller {
  /** Gives a worker one batch, if there is one, and says how large it was. */
  poll(worker: LocalLambda): Promise<number>;
  /** Why a process ended that the schedule did not kill. */
  crashes: string[];
}

/** Plays Lambda's event source. A wait is scaled once its batch has ended, so a busy machine redelivers nothing early. */
export function pollerOf(aws: LocalAws, { waits }: Gate, settings: QueueSettings): Poller {
  const crashes: string[] = [];

  async function invoke(worker: LocalLambda, event: SQSEvent): Promise<SQSBatchResponse> {
    const timeoutMs = settings.timeoutSeconds * 1000;
    const timeout = setTimeout(() => crashes.push('The function timed out.') && worker.kill(), timeoutMs);
    try {
      return await worker.invoke<SQSBatchResponse>(event, Date.now(), timeoutMs);
    } catch (error) {
      const { killed, message } = error as Error & { killed: boolean };
      if (!killed) crashes.push(message);
      return { batchItemFailures: event.Records.map(({ messageId }) => ({ itemIdentifier: messageId })) };
    } finally {
      clearTimeout(timeout);
    }
  }

  async function handle(worker: LocalLambda, event: SQSEvent): Promise<SQSBatchResponse> {
    const response = await invoke(worker, event);
    for (const { messageId, receiptHandle: ReceiptHandle } of event.Records) {
      if (!response.batchItemFailures.some(({ itemIdentifier }) => itemIdentifier === messageId)) continue;
      const VisibilityTimeout = Math.round((waits.get(ReceiptHandle) ?? settings.visibilitySeconds) / WAIT_SCALE);
      await aws.sqs.send(
        new ChangeMessageVisibilityCommand({ QueueUrl: aws.queueUrl, ReceiptHandle, VisibilityTimeout }),
      );
    }
    return response;
  }

  return { crashes, poll: (worker) => aws.deliver((event) => handle(worker, event), settings.batchSize) };
}
