import { bedrockModel } from '../../../shared/aws/bedrock.ts';
import { bucketControls } from '../../../shared/aws/controls.ts';
import { s3Objects } from '../../../shared/aws/s3-objects.ts';
import type { Model } from '../../../shared/pipeline/model.ts';
import { loadPrompt } from '../../../shared/pipeline/prompt.ts';
import type { Services } from '../../../shared/pipeline/services.ts';
import { COMPILED_PROMPT } from '../../../shared/prompts/prompt.generated.ts';
import { buildSha } from '../../build-sha.ts';
import { LOCAL_PATIENCE_SECONDS } from '../../local/serve-address.ts';
import type { Environment } from '../environment.ts';
import { counted } from './chore.ts';

/** The pipeline over an environment's bucket, model and desk, with the prompt and the checks of this install. */
export function servicesOf(environment: Environment): Services {
  const { s3, store, settings } = environment;
  return {
    prompt: loadPrompt(COMPILED_PROMPT),
    model: modelOf(environment),
    store,
    objects: s3Objects(s3, settings.places),
    desk: settings.desk,
    controls: bucketControls(s3, settings.bucket, settings.review),
    buildSha: buildSha(),
    now: () => new Date(),
    live: false,
  };
}

function modelOf({ isLocal, access, settings, variables }: Environment): Model {
  const endpoint = variables.MODEL_ENDPOINT;
  if (!endpoint) return bedrockModel({ ...settings.model, client: isLocal ? {} : access });
  const { modelId } = settings.model;
  const options = { endpoint, client: access, deadlineMs: () => LOCAL_PATIENCE_SECONDS * 1000 };
  return { ...bedrockModel({ ...options, modelId: modelId.replace(/^recorded:/, '') }), id: modelId };
}

/** The brake and the directory, as the extractor would read them now. */
export async function describeControls({ name }: Environment, { controls }: Services): Promise<string> {
  const { review, directory } = await controls().catch((error: Error) => {
    if (error.name !== 'BrokenDirectory') throw error;
    const mend = `Every message waits until you run: freight-intake customers FILE --env ${name}`;
    throw new Error(`${error.message} ${(error.cause as Error).message} ${mend}`);
  });
  const customers = directory
    ? `The directory has ${counted(directory.customers.length, 'customer')}`
    : 'There is no customer directory';
  return `Review is ${review ? 'on, so nothing is booked' : 'off'}. ${customers}.`;
}
