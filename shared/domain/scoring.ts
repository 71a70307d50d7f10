import * as z from 'zod/mini';
import { ACTIONS, type Decision, INTENTS, REASON_CODES } from './result.ts';
import { FIELD_OUTCOMES, fieldOf, isFault, type Mark, markFields } from './scoring-fields.ts';

const day = z.nullish(z.string().check(z.regex(/^\d{4}-\d\d-\d\d$/, 'YYYY-MM-DD')));
const time = z.nullish(z.string().check(z.regex(/^\d\d:\d\d$/, 'HH:MM')));
/** A day or time in another form would make every right answer a wrong booking. */
const ExpectedStop = z.looseObject({ date: day, date_to: day, time_from: time, time_to: time });

/** A case's label. What it omits is not scored, and `null` means that the result must leave the field out. */
export const Expected = z.object({
  action: z.enum(ACTIONS),
  intent: z.optional(z.enum(INTENTS)),
  reasons: z.optional(z.array(z.enum(REASON_CODES))),
  orders: z.optional(z.array(z.looseObject({ stops: z.nullish(z.array(ExpectedStop)) }))),
});

const Fault = z.object({
  path: z.string(),
  outcome: z.enum(FIELD_OUTCOMES),
  expected: z.optional(z.unknown()),
  given: z.optional(z.unknown()),
});

const Tally = z.partialRecord(z.enum(FIELD_OUTCOMES), z.number());

export const Score = z.object({
  action: z.enum([...ACTIONS, 'rejected']),
  wrong_booking: z.boolean(),
  dropped_order: z.boolean(),
  /** Empty when the case is passed. */
  faults: z.array(Fault),
  /** How often each field of the orders had each outcome. */
  fields: z.record(z.string(), Tally),
});

export type Expected = z.infer<typeof Expected>;
export type Fault = z.infer<typeof Fault>;
export type Tally = z.infer<typeof Tally>;
export type Score = z.infer<typeof Score>;

export const isHarmful = (score?: Score): boolean => Boolean(score?.wrong_booking || score?.dropped_order);

/** Every other field is a place, date, time, size, temperature, container or customer. */
const MINOR_FIELD = /^(reference|stops\.reference|goods\.stackable|equipment|pallet_exchange|tail_lift|price)\b/;

export const isPassed = (score: Score): boolean => score.faults.length === 0;

function tallyByField(marks: Mark[]): Score['fields'] {
  const fields: Score['fields'] = {};
  for (const { path, outcome, lost } of marks) {
    for (const field of (lost ?? [path]).map(fieldOf)) {
      fields[field] = { ...fields[field], [outcome]: (fields[field]?.[outcome] ?? 0) + 1 };
    }
  }
  return fields;
}

/** Scores a decision against a label. There is no decision for a message that was rejected. */
export function score(expected: Expected, given?: Pick<Decision, 'action' | 'intent' | 'reasons' | 'orders'>): Score {
  const action = given?.action ?? 'rejected';
  const codes = given?.reasons.map(({ code }) => code) ?? [];
  const fields = expected.orders ? markFields(expected.orders, given?.orders, 'orders') : [];
  const verdicts: Mark[] = [
    ...markFields(expected.action, action, 'action'),
    ...(expected.intent ? markFields(expected.intent, given?.intent, 'intent') : []),
    ...(expected.reasons ?? [])
      .filter((code) => !codes.includes(code))
      .map((code): Mark => ({ path: 'reasons', outcome: 'missed', expected: code, given: codes })),
  ];
  const misleads = fields.some((mark) => isFault(mark) && !MINOR_FIELD.test(fieldOf(mark.path)));
  return {
    action,
    wrong_booking: action === 'book' && (expected.action !== 'book' || misleads),
    dropped_order: action === 'no_order' && expected.action !== 'no_order',
    faults: [...verdicts, ...fields].filter(isFault).map(({ lost: _, ...fault }) => fault),
    fields: tallyByField(fields),
  };
}
