import { bedrockModel } from '../../shared/aws/bedrock.ts';
import { bucketControls } from '../../shared/aws/controls.ts';
import { type Announce, eventBridge } from '../../shared/aws/events.ts';
import { type Queue, sqsQueue } from '../../shared/aws/queue.ts';
import { s3Client, s3Store } from '../../shared/aws/s3.ts';
import { s3Objects } from '../../shared/aws/s3-objects.ts';
import { readSettings } from '../../shared/aws/settings.ts';
import type { CompiledPrompt } from '../../shared/domain/prompt.ts';
import { loadPrompt } from '../../shared/pipeline/prompt.ts';
import type { Services } from '../../shared/pipeline/services.ts';

/** The pipeline's services, and what lies around it on AWS. */
export interface ExtractorServices extends Services {
  environment: string;
  bucket: string;
  announce: Announce;
  queue: Queue;
  deadLetterQueueArn?: string;
}

/** The clients find their Region, credentials and endpoint in the process's own environment. */
export function buildServices(prompt: CompiledPrompt, env = process.env): ExtractorServices {
  const { bucket, environment, model, desk, buildSha, review, places } = readSettings(env);
  const s3 = s3Client();
  return {
    prompt: loadPrompt(prompt),
    model: bedrockModel(model),
    store: s3Store(s3, bucket),
    objects: s3Objects(s3, places),
    desk,
    controls: bucketControls(s3, bucket, review),
    buildSha,
    now: () => new Date(),
    live: true,
    environment,
    bucket,
    announce: env.EVENT_BUS ? eventBridge(env.EVENT_BUS) : async () => [],
    queue: sqsQueue(),
    deadLetterQueueArn: env.DEAD_LETTER_QUEUE_ARN,
  };
}
