import { setTimeout as sleep } from 'node:timers/promises';
import { CreateBucketCommand, PutObjectCommand } from '@aws-sdk/client-s3';
import { createHandler } from '../../functions/extract/handler.ts';
import { buildServices } from '../../functions/extract/services.ts';
import { QUEUE } from '../../functions/extract/timing.ts';
import type { Services } from '../../shared/pipeline/services.ts';
import { COMPILED_PROMPT } from '../../shared/prompts/prompt.generated.ts';
import type { Outputs } from '../stack/outputs.ts';
import { type LocalAws, startLocalAws } from './aws.ts';
import { LOCAL_OUTPUTS, LOCAL_PATIENCE_SECONDS } from './serve-address.ts';

const IDLE_MS = 100;

export interface ServeOptions extends Pick<Services, 'model' | 'desk' | 'buildSha'> {
  port: number;
  /** Where the model is served on loopback. Without it, the model is Bedrock's. */
  modelEndpoint?: string;
  batchSize: number;
}

export interface Served {
  aws: LocalAws;
  /** Hands the queue's messages to the real handler until `signal` is aborted. */
  work(signal?: AbortSignal): Promise<void>;
}

/** A whole environment in this process. It points the process's own AWS clients at it. */
export async function serve({ port, model, modelEndpoint, desk, buildSha, batchSize }: ServeOptions): Promise<Served> {
  const aws = await startLocalAws({ port, queue: { ...QUEUE, visibilitySeconds: LOCAL_PATIENCE_SECONDS + 60 } });
  const variables = {
    RESULTS_BUCKET: aws.bucket,
    DEAD_LETTER_QUEUE_ARN: aws.env.DEAD_LETTER_QUEUE_ARN,
    EVENT_BUS: aws.env.EVENT_BUS,
    MODEL_ID: model.id,
    MODEL_ENDPOINT: modelEndpoint,
    DESK_NAME: desk.name,
    DESK_DOMAINS: desk.domains.join(),
    BUILD_SHA: buildSha,
  };
  await publishOutputs(aws, JSON.stringify(variables));

  for (const service of ['S3', 'SQS', 'EVENTBRIDGE']) process.env[`AWS_ENDPOINT_URL_${service}`] = aws.endpoint;
  delete process.env.AWS_IGNORE_CONFIGURED_ENDPOINT_URLS;
  // Bedrock needs the user's own credentials, and the local services take any.
  if (modelEndpoint) {
    delete process.env.AWS_PROFILE;
    Object.assign(process.env, aws.env);
  }
  const handler = createHandler({ ...buildServices(COMPILED_PROMPT, variables), model });
  const context = { getRemainingTimeInMillis: () => LOCAL_PATIENCE_SECONDS * 1000 };

  async function work(signal?: AbortSignal): Promise<void> {
    while (!signal?.aborted) {
      if ((await aws.deliver((event) => handler(event, context), batchSize)) === 0) await sleep(IDLE_MS);
    }
  }
  return { aws, work };
}

async function publishOutputs(
  { s3, bucket, queueUrl, deadLetterQueueUrl }: LocalAws,
  variables: string,
): Promise<void> {
  const absent = { topicArn: '', extractor: '', benchmark: '' };
  const outputs: Outputs = { bucket, queueUrl, deadLetterQueueUrl, variables, ...absent };
  const { bucket: Bucket, key: Key } = LOCAL_OUTPUTS;
  await s3.send(new CreateBucketCommand({ Bucket }));
  await s3.send(new PutObjectCommand({ Bucket, Key, Body: JSON.stringify(outputs) }));
}
