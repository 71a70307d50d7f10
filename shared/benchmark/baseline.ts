import * as z from 'zod/mini';
import { type History, lapsesOf } from './regression.ts';
import type { Run } from './run-file.ts';

export const Baseline = z.object({
  format: z.literal(1),
  pinned_at: z.string(),
  prompt_version: z.string(),
  prompt_sha: z.string(),
  model_id: z.string(),
  /** Each case's history, by its hash. */
  cases: z.record(z.string(), z.catchall(z.object({ runs: z.number() }), z.number())),
});

export type Baseline = z.infer<typeof Baseline>;

/** It leaves out a case that was scored fewer than `needed` times: nobody knows yet whether that one is steady. */
export function baselineOf(runs: [Run, ...Run[]], needed: number, now: Date): Baseline {
  const [first] = runs;
  const histories = new Map<string, History>();
  for (const attempt of runs.flatMap((run) => run.cases).filter(({ score }) => score)) {
    const history = histories.get(attempt.sha) ?? { runs: 0 };
    history.runs += 1;
    for (const lapse of lapsesOf(attempt)) history[lapse] = (history[lapse] ?? 0) + 1;
    histories.set(attempt.sha, history);
  }
  return {
    format: 1,
    pinned_at: now.toISOString(),
    prompt_version: first.prompt_version,
    prompt_sha: first.prompt_sha,
    model_id: first.model_id,
    cases: Object.fromEntries([...histories].filter(([, history]) => history.runs >= needed)),
  };
}
