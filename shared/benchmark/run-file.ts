import * as z from 'zod/mini';
import { ACTIONS, Result } from '../domain/result.ts';
import { Score } from '../domain/scoring.ts';
import { parseFile } from './parse.ts';

/** What an attempt at a case can do wrong. A wrong booking and a dropped order have also `failed`. */
export const LAPSES = ['wrong_booking', 'dropped_order', 'failed', 'schema_violation'] as const;

/** The model's work on one message, or on one scan. */
const Call = z.pick(Result.shape.provenance, {
  request_sha: true,
  attempts: true,
  schema_violations: true,
  input_tokens: true,
  output_tokens: true,
  cache_read_tokens: true,
  cache_write_tokens: true,
  latency_ms: true,
  cost_usd: true,
});

/** It has a `score`, or an `error` if a call failed, or neither if the run stopped before it was done. */
const Attempt = z.object({
  calls: z.array(Call),
  error: z.optional(z.string()),
  score: z.optional(Score),
  /** The score of the model's answer with no check applied. */
  own: z.optional(Score),
  reasons: z.optional(z.array(z.object({ code: z.string(), path: z.optional(z.string()), message: z.string() }))),
  /** The message's texts, kept for a case that failed. */
  parts: z.optional(z.array(z.object({ name: z.string(), text: z.string() }))),
});

const CaseRun = z.extend(Attempt, {
  id: z.string(),
  sha: z.string(),
  tags: z.array(z.string()),
  why: z.optional(z.string()),
  expected_action: z.enum(ACTIONS),
  /** Reruns decide the alarms, and never a score. */
  reruns: z.optional(z.array(Attempt)),
  /** The lapses that the reruns bore out. */
  confirmed: z.optional(z.array(z.enum(LAPSES))),
});

export const Run = z.object({
  format: z.literal(1),
  run_at: z.string(),
  prompt_version: z.string(),
  prompt_sha: z.string(),
  build_sha: z.string(),
  /** It starts with `recorded:` when the answers came from a file. Such a run has no tokens, cost or latency. */
  model_id: z.string(),
  answers: z.optional(z.object({ file: z.string(), sha: z.string() })),
  cases_sha: z.string(),
  warnings: z.array(z.string()),
  /** Why not every case, or not every rerun, was done. */
  stopped_short: z.optional(z.string()),
  /** When the baseline that it was held against was pinned. */
  baseline: z.optional(z.string()),
  outline: z.record(z.string(), z.string()),
  cases: z.array(CaseRun),
});

export type Lapse = (typeof LAPSES)[number];
export type Call = z.infer<typeof Call>;
export type Attempt = z.infer<typeof Attempt>;
export type CaseRun = z.infer<typeof CaseRun>;
export type Run = z.infer<typeof Run>;

export const callOf = (usage: Call): Call => Call.parse(usage);

export function parseRun(name: string, text: string): Run {
  return parseFile(Run, text, `${name} is not a benchmark run that this release can read`);
}
