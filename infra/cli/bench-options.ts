import { basename } from 'node:path';
import { type Case, loadCases, withDeskCases } from '../../shared/benchmark/cases.ts';
import { readText } from '../../shared/benchmark/parse.ts';
import { type RunOptions, runBenchmark } from '../../shared/benchmark/run.ts';
import type { Run } from '../../shared/benchmark/run-file.ts';
import { sha } from '../../shared/pipeline/hash.ts';
import { BUNDLED_CASES } from '../package-root.ts';
import type { Environment } from './environment.ts';
import { explain, MODEL_OPTIONS, type ModelOptions, openSession, type Session } from './model-options.ts';
import { note } from './terminal.ts';
import { UsageError } from './usage.ts';

/** An environment's quota is there for its mail. */
const ENVIRONMENT_WIDTH = 2;

/** For `parseArgs`, in every command that runs cases. */
export const BENCH_OPTIONS = {
  ...MODEL_OPTIONS,
  env: { type: 'string' },
  json: { type: 'boolean' },
} as const;

export interface Bench extends Session {
  cases: Case[];
  environment?: Environment;
  run(options?: Pick<RunOptions, 'baseline' | 'reruns'>): Promise<Run>;
}

/** An environment lends its model. The prompt and the code are always those at hand. */
async function sessionFor(options: ModelOptions, environment?: Environment): Promise<Session> {
  if (!environment || options.model || options.answers) return openSession(options);
  const { model } = (await import('./chores/services.ts')).servicesOf(environment);
  // As for a dry run, no model of our own is started.
  const session = await openSession({ ...options, 'dry-run': true });
  return { ...session, services: { ...session.services, model }, width: environment.isLocal ? 1 : ENVIRONMENT_WIDTH };
}

export async function openBench(paths: string[], options: ModelOptions & { env?: string }): Promise<Bench> {
  const given = await loadCases(paths.length > 0 ? paths : [BUNDLED_CASES]);
  const environment = options.env ? await (await import('./environment.ts')).openEnvironment(options.env) : undefined;
  const { cases, warnings } = environment
    ? await withDeskCases(given, environment.store, environment.settings.desk)
    : { cases: given, warnings: [] };
  const session = await sessionFor(options, environment);
  const { services, width } = session;
  const file = options.answers;
  const answers = file === undefined ? undefined : { file: basename(file), sha: sha(await readText(file)) };

  async function run(more = {}): Promise<Run> {
    const played = await runBenchmark(cases, {
      ...more,
      services,
      width,
      explain: (error) => explain(error, services.model),
      onProgress(done) {
        if (!answers && (width === 1 || done % 20 === 0)) note(`${done} of ${cases.length} cases`);
      },
    });
    return { ...played, answers, warnings: [...played.warnings, ...warnings] };
  }

  return { ...session, cases, environment, run };
}

export function wholeNumber(option: string, value?: string): number | undefined {
  if (value !== undefined && !/^[1-9]\d{0,8}$/.test(value))
    throw new UsageError(`${option} takes a whole number from 1.`);
  return value === undefined ? undefined : Number(value);
}
