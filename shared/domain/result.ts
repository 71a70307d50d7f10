import * as z from 'zod/mini';
import { Order } from './order.ts';

export const ACTIONS = ['book', 'hold', 'no_order'] as const;
export const INTENTS = ['new_order', 'amendment', 'cancellation', 'quote_request', 'other'] as const;
export const REASON_CODES = [
  'missing_field',
  'conflict',
  'ambiguous',
  'not_in_source',
  'date_in_past',
  'implausible',
  'amendment',
  'cancellation',
  'dangerous_goods',
  'unreadable_attachment',
  'stale',
  'review',
  'duplicate',
  'unknown_customer',
  'suspicious',
  'extraction_failed',
] as const;

const Reason = z.object({ code: z.enum(REASON_CODES), path: z.optional(z.string()), message: z.string() });

const Evidence = z.object({
  part: z.string(),
  start: z.number(),
  end: z.number(),
  text: z.string(),
  /** For a computed value, the paths of its inputs. The span is the first input's. */
  inputs: z.optional(z.array(z.string())),
});

/** A value that an amendment changes. */
const Change = z.object({
  path: z.string(),
  from: z.optional(z.string()),
  to: z.optional(z.string()),
  message: z.string(),
});

const Provenance = z.object({
  prompt_version: z.string(),
  prompt_sha: z.string(),
  run_at: z.string(),
  fragments: z.array(z.object({ id: z.string(), sha: z.string() })),
  model_id: z.string(),
  build_sha: z.string(),
  settings_sha: z.string(),
  input_sha: z.string(),
  request_sha: z.optional(z.string()),
  request_id: z.optional(z.string()),
  /** The tool's input as the model gave it, as JSON text. */
  raw_answer: z.optional(z.string()),
  stop_reason: z.optional(z.string()),
  attempts: z.number(),
  schema_violations: z.number(),
  input_tokens: z.number(),
  output_tokens: z.number(),
  cache_read_tokens: z.number(),
  cache_write_tokens: z.number(),
  latency_ms: z.number(),
  /** Absent for a model without a known price. */
  cost_usd: z.optional(z.number()),
  /** The `result_id` of each other turn of the conversation that the model was shown. */
  turns: z.optional(z.array(z.string())),
  /** What the model read on scans and photos. Evidence points into these. */
  transcripts: z.optional(z.array(z.object({ name: z.string(), text: z.string() }))),
});

export const Result = z.object({
  schema_version: z.literal(1),
  id: z.string(),
  result_id: z.string(),
  received_at: z.string(),
  /** The `result_id` of each earlier result that this one completes, repeats, amends or cancels. */
  relates_to: z.array(z.string()),
  action: z.enum(ACTIONS),
  intent: z.enum(INTENTS),
  summary: z.optional(z.string()),
  reasons: z.array(Reason),
  orders: z.array(Order),
  changes: z.optional(z.array(Change)),
  evidence: z.record(z.string(), Evidence),
  reply: z.optional(z.string()),
  warnings: z.optional(z.array(z.string())),
  provenance: Provenance,
});

/** What can never be processed, with a reason that its sender can act on. */
export const Rejection = z.object({
  schema_version: z.literal(1),
  result_id: z.string(),
  action: z.literal('rejected'),
  enqueued_at: z.string(),
  reason: z.string(),
  /** The queue message as it came. */
  body: z.string(),
});

export type Result = z.infer<typeof Result>;
export type Rejection = z.infer<typeof Rejection>;
export type Reason = z.infer<typeof Reason>;
export type Evidence = z.infer<typeof Evidence>;
export type Change = z.infer<typeof Change>;
export type Provenance = z.infer<typeof Provenance>;
export type Action = Result['action'];
export type Intent = Result['intent'];

/** The part of a result that the checks settle. */
export type Decision = Pick<Result, 'action' | 'intent' | 'summary' | 'reasons' | 'orders' | 'evidence' | 'reply'>;

/** Each code once, in the order of the reasons. */
export const codesOf = (reasons: readonly Reason[]): Reason['code'][] => [...new Set(reasons.map(({ code }) => code))];

/** The only way in which code changes an action: any reason makes it a hold. */
export function held<T extends Decision>(decision: T, reasons: Reason[]): T {
  return reasons.length === 0 ? decision : { ...decision, action: 'hold', reasons: [...decision.reasons, ...reasons] };
}
