import { createHandler } from '../../functions/extract/handler.ts';
import { buildServices } from '../../functions/extract/services.ts';
import { QUEUE } from '../../functions/extract/timing.ts';
import type { Result } from '../../shared/domain/result.ts';
import type { Model } from '../../shared/pipeline/model.ts';
import type { Services } from '../../shared/pipeline/services.ts';
import { getJson } from '../../shared/pipeline/store.ts';
import { COMPILED_PROMPT } from '../../shared/prompts/prompt.generated.ts';
import { buildSha } from '../build-sha.ts';
import { startLocalAws } from './aws.ts';
import { LOCAL_PATIENCE_SECONDS } from './serve-address.ts';

export interface Demo {
  services: Services;
  /** Enqueues a raw mail, lets the handler take it, and fetches its result from the bucket. */
  send(mail: string): Promise<Result | undefined>;
  /** What the handler has logged. */
  log: string[];
  close(): Promise<void>;
}

/** The deployed handler between a local queue and a local bucket. It takes over this process's AWS variables. */
export async function startDemo(model: Model): Promise<Demo> {
  const aws = await startLocalAws({ queue: { ...QUEUE, visibilitySeconds: LOCAL_PATIENCE_SECONDS } });
  for (const name of Object.keys(process.env)) if (/^AWS_(?!SDK_JS)/.test(name)) delete process.env[name];
  Object.assign(process.env, aws.env);
  // Judged as of the day received, the examples never grow stale.
  const services = { ...buildServices(COMPILED_PROMPT, aws.env), model, buildSha: buildSha(), live: false };
  const handler = createHandler(services);
  const context = { getRemainingTimeInMillis: () => LOCAL_PATIENCE_SECONDS * 1000 };
  const log: string[] = [];

  async function send(mail: string): Promise<Result | undefined> {
    const known = aws.events.length;
    await aws.send(mail);
    await divertingOutput(log, () => aws.deliver((event) => handler(event, context)));
    const announced = aws.events[known]?.detail;
    return announced && announced.action !== 'rejected' ? getJson<Result>(services.store, announced.key) : undefined;
  }

  return { services, send, log, close: aws.close };
}

/** The handler logs to standard output, as Lambda wants. */
async function divertingOutput(log: string[], work: () => Promise<unknown>): Promise<void> {
  const { write } = process.stdout;
  process.stdout.write = (line) => log.push(String(line)) > 0;
  await work().finally(() => Object.assign(process.stdout, { write }));
}
