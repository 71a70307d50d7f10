import { isHarmful, isPassed, type Score, type Tally } from '../domain/scoring.ts';
import { FIELD_OUTCOMES, type FieldOutcome } from '../domain/scoring-fields.ts';
import type { Call, CaseRun, Run } from './run-file.ts';
import { percentile, type Rate, rate, sum } from './statistics.ts';

export interface FieldFigures extends Record<FieldOutcome, number> {
  /** Of the values that were labelled or given: what is rightly absent earns nothing. */
  accuracy: Rate;
}

export interface Figures {
  wrong_bookings: Rate;
  /** Of the messages that the desk would book or hold. */
  dropped_orders: Rate;
  /** Of the bookable messages, those booked with every field right. */
  booked_right: Rate;
  needless_holds: Rate;
  actions_right: Rate;
  cases_passed: Rate;
  fields: FieldFigures;
}

export interface Spending {
  calls: number;
  input_tokens: number;
  output_tokens: number;
  cache_read_tokens: number;
  cache_write_tokens: number;
  cache_hits: Rate;
  /** Reruns included. Absent for a model without a known price. */
  cost_usd?: number;
  latency_ms: { median?: number; p95?: number };
}

export interface Summary extends Figures {
  cases: number;
  failed_calls: number;
  not_run: number;
  /** Cases in which an answer broke the schema, mended or not. */
  schema_violations: Rate;
  /** The model's answers with no check applied. */
  own: Figures;
  /** The cases in which the checks stopped a wrong booking or a dropped order. */
  caught: string[];
  /** The cases in which the checks held a right booking. */
  held_needlessly: string[];
  by_field: Record<string, FieldFigures>;
  by_tag: Record<string, Figures>;
  spending?: Spending;
}

type Scored = CaseRun & { score: Score };

const share = <T>(items: T[], test: (item: T) => boolean): Rate => rate(items.filter(test).length, items.length);

/** The fields of one message err together, so the interval is as wide as the number of messages makes it. */
function fieldFigures(byMessage: Tally[][]): FieldFigures {
  const total = (outcome: FieldOutcome): number => sum(byMessage.flat().map((tally) => tally[outcome] ?? 0));
  const counts = Object.fromEntries(FIELD_OUTCOMES.map((outcome) => [outcome, total(outcome)]));
  const { right, wrong, missed, invented, absent } = counts as Record<FieldOutcome, number>;
  const messages = byMessage.filter((tallies) => tallies.some((t) => t.right ?? t.wrong ?? t.missed ?? t.invented));
  const accuracy = rate(right, right + wrong + missed + invented, messages.length);
  return { accuracy, right, wrong, missed, invented, absent };
}

function figuresOf(cases: Scored[]): Figures {
  const bookable = cases.filter(({ expected_action }) => expected_action === 'book');
  const orders = cases.filter(({ expected_action }) => expected_action !== 'no_order');
  return {
    wrong_bookings: share(cases, ({ score }) => score.wrong_booking),
    dropped_orders: share(orders, ({ score }) => score.dropped_order),
    booked_right: share(bookable, ({ score }) => isPassed(score)),
    needless_holds: share(bookable, ({ score }) => score.action === 'hold'),
    actions_right: share(cases, ({ score, expected_action }) => score.action === expected_action),
    cases_passed: share(cases, ({ score }) => isPassed(score)),
    fields: fieldFigures(cases.map(({ score }) => Object.values(score.fields))),
  };
}

function spendingOf(cases: CaseRun[]): Spending {
  const calls = cases.flatMap((first) => [first, ...(first.reruns ?? [])]).flatMap((attempt) => attempt.calls);
  const total = (key: Exclude<keyof Call, 'request_sha'>): number => sum(calls.map((call) => call[key] ?? 0));
  const latencies = calls.map((call) => call.latency_ms);
  return {
    calls: total('attempts'),
    input_tokens: total('input_tokens'),
    output_tokens: total('output_tokens'),
    cache_read_tokens: total('cache_read_tokens'),
    cache_write_tokens: total('cache_write_tokens'),
    cache_hits: share(calls, (call) => call.cache_read_tokens > 0),
    cost_usd: calls.every((call) => call.cost_usd !== undefined) ? total('cost_usd') : undefined,
    latency_ms: { median: percentile(latencies, 0.5), p95: percentile(latencies, 0.95) },
  };
}

function breakdown<T>(keys: string[], figures: (key: string) => T): Record<string, T> {
  return Object.fromEntries([...new Set(keys)].sort().map((key) => [key, figures(key)]));
}

/** Every figure is of the first attempt. Cases without a result are counted apart, and are in no rate. */
export function summarise({ cases, answers }: Pick<Run, 'cases' | 'answers'>): Summary {
  const scored = cases.filter((item): item is Scored => item.score !== undefined);
  const failedCalls = cases.filter(({ error }) => error !== undefined).length;
  const ids = (test: (item: Scored) => boolean): string[] => scored.filter(test).map(({ id }) => id);
  const tallies = scored.map(({ score }) => score.fields);
  return {
    cases: cases.length,
    failed_calls: failedCalls,
    not_run: cases.length - scored.length - failedCalls,
    schema_violations: share(scored, ({ calls }) => calls.some((call) => call.schema_violations > 0)),
    ...figuresOf(scored),
    own: figuresOf(scored.map((item) => ({ ...item, score: item.own ?? item.score }))),
    caught: ids(({ own, score }) => isHarmful(own) && !isHarmful(score)),
    held_needlessly: ids(({ own, score }) => own?.action === 'book' && !own.wrong_booking && score.action === 'hold'),
    by_field: breakdown(tallies.flatMap(Object.keys), (field) => fieldFigures(tallies.map((t) => [t[field] ?? {}]))),
    by_tag: breakdown(
      scored.flatMap(({ tags }) => tags),
      (tag) => figuresOf(scored.filter(({ tags }) => tags.includes(tag))),
    ),
    spending: answers ? undefined : spendingOf(cases),
  };
}
