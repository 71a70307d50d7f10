import { readFile } from 'node:fs/promises';
import { bedrockModel } from '../../shared/aws/bedrock.ts';
import { ModelFault } from '../../shared/aws/bedrock-faults.ts';
import { DEFAULT_MODEL_ID, isLocal } from '../../shared/aws/models.ts';
import { type Desk, EXAMPLE_DESK } from '../../shared/domain/mail.ts';
import type { Model } from '../../shared/pipeline/model.ts';
import { loadPrompt } from '../../shared/pipeline/prompt.ts';
import type { Services } from '../../shared/pipeline/services.ts';
import { memoryStore } from '../../shared/pipeline/store.ts';
import { COMPILED_PROMPT } from '../../shared/prompts/prompt.generated.ts';
import { NO_OBJECTS } from '../../shared/reading/arrival.ts';
import { jsonTextOf } from '../../shared/reading/text.ts';
import { buildSha } from '../build-sha.ts';
import type { OpenModel } from '../local/model-endpoint.ts';
import { openRecordedModel, parseAnswers } from '../local/recorded-answers.ts';
import { note } from './terminal.ts';
import { UsageError } from './usage.ts';

/** For `parseArgs`, in every command that runs the pipeline. */
export const MODEL_OPTIONS = {
  model: { type: 'string' },
  desk: { type: 'string' },
  'desk-domain': { type: 'string', multiple: true },
  customers: { type: 'string' },
  'dry-run': { type: 'boolean' },
  answers: { type: 'string' },
} as const;

export const MODEL_HELP = `  --model NAME        local (the default: nothing leaves the machine), local:<GGUF path or hub name>,
                      or a Bedrock profile id such as ${DEFAULT_MODEL_ID}
  --desk NAME         the desk's company name (default: ${EXAMPLE_DESK.name})
  --desk-domain NAME  a mail domain of the desk; may be repeated (default: ${EXAMPLE_DESK.domains})
  --customers FILE    the customer directory, as CSV
  --dry-run           call no model; print { id, request_sha, request } a line
  --answers FILE      call no model; take { id, request_sha?, answer } a line`;

export interface ModelOptions {
  model?: string;
  desk?: string;
  'desk-domain'?: string[];
  customers?: string;
  'dry-run'?: boolean;
  answers?: string;
}

export interface Session extends Omit<OpenModel, 'model'> {
  /** With an empty store in memory. */
  services: Services;
  /** How many messages the model can be asked about at once. */
  width: number;
}

/** Turns the options into the pipeline's services, and prints the prompt's warning if it has one. */
export async function openSession(options: ModelOptions): Promise<Session> {
  const desk = deskOf(options);
  const directory = await fromFile('--customers', options.customers, async (bytes) => {
    const { readDirectory } = await import('../../shared/reading/customers.ts');
    return readDirectory(bytes);
  });
  const prompt = loadPrompt(COMPILED_PROMPT);
  if (prompt.warning) note(`Warning: ${prompt.warning}`);
  const { model, ...opened } = await openModel(options);
  return {
    services: {
      prompt,
      model,
      store: memoryStore(),
      objects: NO_OBJECTS,
      desk,
      controls: async () => ({ review: false, directory }),
      buildSha: buildSha(),
      now: () => new Date(),
      live: false,
    },
    width: isLocal(model.id) ? 1 : 8,
    ...opened,
  };
}

/** An error in words for a terminal. An endpoint of ours needs no hint about AWS. */
export function explain(error: unknown, model: Model): string {
  if (!(error instanceof ModelFault)) return (error as Error).message;
  return isOurs(model) ? error.detail() : `${error.message} (${error.detail()})`;
}

/** Whether the next message would fail as this one did. */
export function isLasting(error: unknown, model: Model): boolean {
  const lasting = ['access_denied', 'model_not_found', 'bad_configuration'];
  return error instanceof ModelFault && !isOurs(model) && lasting.includes(error.kind);
}

const isOurs = ({ id }: Model): boolean => isLocal(id) || id.startsWith('recorded:');

function deskOf({ desk: name = EXAMPLE_DESK.name, 'desk-domain': domains }: ModelOptions): Desk {
  if (name.trim() === '') throw new UsageError('--desk needs a name.');
  return { name, domains: domains ?? EXAMPLE_DESK.domains };
}

async function openModel(options: ModelOptions): Promise<OpenModel> {
  const recorded = await fromFile('--answers', options.answers, async (bytes) =>
    parseAnswers((await jsonTextOf(bytes)) ?? bytes.toString()),
  );
  const modelId = options.model ?? (recorded || options['dry-run'] ? DEFAULT_MODEL_ID : 'local');
  if (!isLocal(modelId) && !/^(arn:|[\w-]+\.)\S+$/.test(modelId)) {
    throw new UsageError(`--model takes local, local:<GGUF path or hub name>, or an id such as ${DEFAULT_MODEL_ID}.`);
  }
  if (recorded) return openRecordedModel(recorded, modelId);
  if (!isLocal(modelId) || options['dry-run']) return { model: bedrockModel({ modelId }), close: async () => {} };
  const { openLocalModel } = await import('../local/local-model.ts');
  return openLocalModel(modelId);
}

async function fromFile<T>(option: string, path: string | undefined, parse: (bytes: Buffer) => T | Promise<T>) {
  if (path === undefined) return undefined;
  try {
    return await parse(await readFile(path));
  } catch (error) {
    throw new UsageError(`${option} ${path}: ${(error as Error).message}`);
  }
}
