import { join } from 'node:path';
import { Annotations, CfnOutput, Stack } from 'aws-cdk-lib';
import type { IFunction } from 'aws-cdk-lib/aws-lambda';
import type { IBucket } from 'aws-cdk-lib/aws-s3';
import type { ITopic } from 'aws-cdk-lib/aws-sns';
import type { IQueue } from 'aws-cdk-lib/aws-sqs';
import { Construct } from 'constructs';
import { PACKAGE_ROOT } from '../package-root.ts';
import { compilePrompt } from '../prompt/compile.ts';
import { athena } from './athena.ts';
import { benchmark } from './benchmark.ts';
import { extractor } from './extractor.ts';
import { modelIdOf } from './model.ts';
import { monitoring } from './monitoring.ts';
import { OUTPUTS, type Outputs } from './outputs.ts';
import { type Checked, checkSettings, type Settings, whyUnready } from './settings.ts';
import { Storage } from './storage.ts';

export interface FreightIntakeProps extends Settings {
  /** A folder of YAML fragments with their lock file. It is linted at every synth. Default: the bundled prompt. */
  promptFolder?: string;
}

/** One environment. Put one in a stack: the chores read its outputs by fixed names. */
export class FreightIntake extends Construct {
  readonly bucket: IBucket;
  readonly queue: IQueue;
  readonly deadLetterQueue: IQueue;
  readonly alarmTopic: ITopic;
  readonly extractor: IFunction;
  readonly benchmark: IFunction;

  constructor(scope: Construct, id: string, props: FreightIntakeProps = {}) {
    super(scope, id);
    const { promptFolder = join(PACKAGE_ROOT, 'shared/prompts'), ...given } = props;
    const stack = Stack.of(this);
    const settings = checkSettings(given);
    const modelId = modelIdOf(settings, stack.region);
    const promptSource = compilePrompt(promptFolder, { modelId });
    const unready = whyUnready(settings);
    if (unready.length > 0) {
      settings.review = true;
      const why = `prod is in review mode and books nothing, because ${unready.join(' and ')}.`;
      Annotations.of(this).addWarningV2('freight-intake:review', why);
    }

    const storage = new Storage(this, 'Storage', settings);
    const common = { settings, promptSource, variables: variablesOf(settings, storage.bucket, modelId) };
    this.bucket = storage.bucket;
    this.queue = storage.queue;
    this.deadLetterQueue = storage.deadLetterQueue;
    this.extractor = extractor(this, storage, common);
    this.benchmark = benchmark(this, storage, this.extractor, common);
    this.alarmTopic = monitoring(this, this, settings);
    athena(this, this.bucket, settings.environment);

    const outputs: Outputs = {
      bucket: this.bucket.bucketName,
      queueUrl: this.queue.queueUrl,
      deadLetterQueueUrl: this.deadLetterQueue.queueUrl,
      topicArn: this.alarmTopic.topicArn,
      extractor: this.extractor.functionName,
      benchmark: this.benchmark.functionName,
      variables: stack.toJsonString(common.variables),
    };
    for (const [name, key] of Object.entries(OUTPUTS)) {
      new CfnOutput(this, key, { key, value: outputs[name as keyof Outputs] });
    }
  }
}

function variablesOf(settings: Checked, bucket: IBucket, modelId?: string): Record<string, string> {
  const { environment, desk, review, allowedS3, cacheTtl, price } = settings;
  return {
    RESULTS_BUCKET: bucket.bucketName,
    ENVIRONMENT: environment,
    DESK_NAME: desk.name,
    DESK_DOMAINS: desk.domains.join(','),
    REVIEW: review ? 'on' : 'off',
    ...(modelId && { MODEL_ID: modelId }),
    ...(allowedS3.length > 0 && { ALLOWED_S3: allowedS3.join(',') }),
    ...(cacheTtl && { CACHE_TTL: cacheTtl }),
    ...(price && { MODEL_OVERRIDES: JSON.stringify({ price }) }),
  };
}
