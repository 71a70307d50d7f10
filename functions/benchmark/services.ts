import { InvokeCommand, LambdaClient } from '@aws-sdk/client-lambda';
import { bedrockModel } from '../../shared/aws/bedrock.ts';
import { clientOptions } from '../../shared/aws/client.ts';
import { s3Client, s3Store } from '../../shared/aws/s3.ts';
import { readSettings } from '../../shared/aws/settings.ts';
import { type Desk, EXAMPLE_DESK } from '../../shared/domain/mail.ts';
import type { CompiledPrompt } from '../../shared/domain/prompt.ts';
import { loadPrompt } from '../../shared/pipeline/prompt.ts';
import type { Services } from '../../shared/pipeline/services.ts';
import { memoryStore, type Store } from '../../shared/pipeline/store.ts';
import { type BenchmarkSettings, readBenchmarkSettings } from './settings.ts';

interface Identity {
  prompt_sha: string;
  model_id: string;
}

export interface BenchmarkServices {
  /** It has no way to the bucket, so no case can touch a production result. */
  pipeline: Services;
  bucket: Store;
  /** The desk of the cases in the bucket. */
  desk: Desk;
  environment: string;
  settings: BenchmarkSettings;
  describeExtractor?(): Promise<Identity>;
}

async function describe(name: string): Promise<Identity> {
  const invoke = new InvokeCommand({ FunctionName: name, Payload: JSON.stringify({ describe: true }) });
  const { Payload, FunctionError } = await new LambdaClient(clientOptions()).send(invoke);
  if (FunctionError) throw new Error('The extractor failed.');
  return JSON.parse(new TextDecoder().decode(Payload));
}

export function buildServices(prompt: CompiledPrompt, env = process.env): BenchmarkServices {
  const { bucket, environment, model, desk, buildSha } = readSettings(env);
  const settings = readBenchmarkSettings(env);
  const { extractor } = settings;
  return {
    pipeline: {
      prompt: loadPrompt(prompt),
      model: bedrockModel(model),
      store: memoryStore(),
      objects: { pin: async (ref) => ref, read: async () => ({ why: 'a case must hold its attachments itself' }) },
      // The bundled cases are written to this desk, whichever one is deployed.
      desk: EXAMPLE_DESK,
      controls: async () => ({ review: false }),
      buildSha,
      now: () => new Date(),
      live: false,
    },
    bucket: s3Store(s3Client(), bucket),
    desk,
    environment,
    settings,
    describeExtractor: extractor ? () => describe(extractor) : undefined,
  };
}
