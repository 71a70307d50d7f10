import { Duration, Stack } from 'aws-cdk-lib';
import type { IFunction } from 'aws-cdk-lib/aws-lambda';
import { SqsEventSource } from 'aws-cdk-lib/aws-lambda-event-sources';
import { Construct } from 'constructs';
import { BATCHING_SECONDS, TIMEOUT_SECONDS } from '../../functions/extract/timing.ts';
import { EVENT_SOURCE } from '../../shared/aws/events.ts';
import { FOLDERS } from '../../shared/pipeline/keys.ts';
import { capacityOf } from './capacity.ts';
import { type Common, modelFunction } from './function.ts';
import { allow, allowBucket, WHY_A_FOLDER } from './grants.ts';
import type { Storage } from './storage.ts';

const BUS = 'default';
const NOT_WRITTEN: string[] = [FOLDERS.inbox, FOLDERS.settings, FOLDERS.benchmark];
const WRITTEN = Object.values(FOLDERS).filter((folder) => !NOT_WRITTEN.includes(folder));

export function extractor(parent: Construct, storage: Storage, common: Common): IFunction {
  const scope = new Construct(parent, 'Extractor');
  const { settings } = common;
  const { queue, deadLetterQueue } = storage;
  const stack = Stack.of(scope);
  const lambda = modelFunction(scope, 'extract', common, {
    description: 'Reads each message on the queue and writes its result',
    memorySize: 1024,
    timeout: Duration.seconds(TIMEOUT_SECONDS),
    environment: { EVENT_BUS: BUS, DEAD_LETTER_QUEUE_ARN: deadLetterQueue.queueArn },
  });
  const { batchSize, maxConcurrency } = capacityOf(settings.tokensPerMinute);
  const maxBatchingWindow = Duration.seconds(BATCHING_SECONDS);
  lambda.addEventSource(
    new SqsEventSource(queue, { batchSize, maxConcurrency, maxBatchingWindow, reportBatchItemFailures: true }),
  );

  allowBucket(lambda, storage, { read: [...WRITTEN, FOLDERS.settings], write: WRITTEN });
  const elsewhere = settings.allowedS3.map((place) => place.replace('s3://', `arn:${stack.partition}:s3:::`));
  allow(lambda, {
    actions: ['s3:GetObject', 's3:GetObjectVersion'],
    resources: [...storage.objectsIn([FOLDERS.inbox]), ...elsewhere.map((arn) => arn.replace(/\/?$/, '/*'))],
    whyWildcard: WHY_A_FOLDER,
  });
  if (elsewhere.length > 0) {
    allow(lambda, { actions: ['s3:ListBucket'], resources: elsewhere.map((arn) => arn.replace(/\/.*/, '')) });
  }
  allow(lambda, { actions: ['sqs:SendMessage'], resources: [deadLetterQueue.queueArn] });
  allow(lambda, {
    actions: ['events:PutEvents'],
    resources: [stack.formatArn({ service: 'events', resource: 'event-bus', resourceName: BUS })],
    conditions: { StringEquals: { 'events:source': EVENT_SOURCE } },
  });
  return lambda;
}
