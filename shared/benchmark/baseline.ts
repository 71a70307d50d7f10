import * as z from 'zod/mini';
import { BadInput } from './parse.ts';
import { lapsesOf } from './regression.ts';
import { LAPSES, type Lapse, type Run } from './run-file.ts';

export const Baseline = z.object({
  format: z.literal(1),
  pinned_at: z.string(),
  prompt_version: z.string(),
  prompt_sha: z.string(),
  model_id: z.string(),
  runs: z.number(),
  /** By the case's hash: every lapse that any of the runs showed. A case with none passes steadily. */
  cases: z.record(z.string(), z.array(z.enum(LAPSES))),
});

export type Baseline = z.infer<typeof Baseline>;

export const isSameSetup = (a: Run, b: Run): boolean => a.prompt_sha === b.prompt_sha && a.model_id === b.model_id;

/** It leaves out a case that was scored fewer than `needed` times: nobody knows yet whether that one is steady. */
export function baselineOf(runs: Run[], needed: number, now: Date): Baseline {
  const [first] = runs;
  if (!first || !runs.every((run) => isSameSetup(run, first))) {
    throw new BadInput('A baseline is made from runs of one prompt and one model.');
  }
  const seen = new Map<string, Lapse[][]>();
  for (const attempt of runs.flatMap((run) => run.cases)) {
    if (attempt.score) seen.set(attempt.sha, [...(seen.get(attempt.sha) ?? []), lapsesOf(attempt)]);
  }
  const known = [...seen].filter(([, attempts]) => attempts.length >= needed);
  return {
    format: 1,
    pinned_at: now.toISOString(),
    prompt_version: first.prompt_version,
    prompt_sha: first.prompt_sha,
    model_id: first.model_id,
    runs: runs.length,
    cases: Object.fromEntries(known.map(([sha, attempts]) => [sha, [...new Set(attempts.flat())]])),
  };
}
