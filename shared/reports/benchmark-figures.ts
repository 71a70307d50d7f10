// A run's figures as rows of text, for the terminal and the page alike. The first row of each table is its heading.
import type { CaseRun, Run } from '../benchmark/run-file.ts';
import type { Rate } from '../benchmark/statistics.ts';
import type { Figures, Spending, Summary } from '../benchmark/summary.ts';
import type { Fault } from '../domain/scoring.ts';
import { FIELD_OUTCOMES } from '../domain/scoring-fields.ts';

export const LABELS = 'The bundled cases are model-written and model-labelled.';

/** Never rounds to 0% or 100% what is not. */
export function percent(share: number): string {
  if (share === 0 || share === 1) return `${share * 100}%`;
  return `${Math.min(Math.max(share * 100, 0.1), 99.9).toFixed(1)}%`;
}

export const counted = ({ count, n }: Rate): string => `${count} of ${n}`;
export const shareOf = ({ share }: Rate): string => (share === undefined ? '-' : percent(share));
export const intervalOf = ({ n, low, high }: Rate): string => (n === 0 ? '-' : `${percent(low)} to ${percent(high)}`);

export function headlineRows(summary: Summary): string[][] {
  const row = (name: string, rate: Rate, own = '') => [name, counted(rate), shareOf(rate), intervalOf(rate), own];
  const both = (name: string, of: (figures: Figures) => Rate) => row(name, of(summary), counted(of(summary.own)));
  return [
    ['Measure', 'Count', 'Share', '95% interval', 'Without the checks'],
    both('Wrong bookings', (figures) => figures.wrong_bookings),
    both('Dropped orders', (figures) => figures.dropped_orders),
    row('Schema violations', summary.schema_violations),
    both('Booked with every field right', (figures) => figures.booked_right),
    both('Action accuracy', (figures) => figures.actions_right),
    both('Field accuracy', (figures) => figures.fields.accuracy),
    both('Needless holds', (figures) => figures.needless_holds),
    both('Cases passed', (figures) => figures.cases_passed),
  ];
}

export function fieldRows({ by_field }: Summary): string[][] {
  return [
    ['Field', 'Right', 'Wrong', 'Missed', 'Invented', 'Rightly absent', 'Accuracy', '95% interval'],
    ...Object.entries(by_field).map(([field, figures]) => [
      field,
      ...FIELD_OUTCOMES.map((outcome) => String(figures[outcome])),
      shareOf(figures.accuracy),
      intervalOf(figures.accuracy),
    ]),
  ];
}

export function tagRows({ by_tag }: Summary): string[][] {
  return [
    ['Tag', 'Wrong bookings', 'Dropped', 'Booked right', 'Field accuracy', 'Passed', '95% interval'],
    ...Object.entries(by_tag).map(([tag, figures]) => [
      tag,
      String(figures.wrong_bookings.count),
      String(figures.dropped_orders.count),
      counted(figures.booked_right),
      shareOf(figures.fields.accuracy),
      counted(figures.cases_passed),
      intervalOf(figures.cases_passed),
    ]),
  ];
}

export function describeRun(run: Run): string {
  const source = run.answers ? `the answers in ${run.answers.file} (${run.answers.sha})` : run.model_id;
  const prompt = `prompt ${run.prompt_version} (${run.prompt_sha}), build ${run.build_sha}`;
  return `${run.cases.length} cases (${run.cases_sha}) with ${source}, ${prompt}, at ${run.run_at}`;
}

export function warningsOf(run: Run, { failed_calls, not_run, cases }: Summary): string[] {
  return [
    ...run.warnings,
    ...(failed_calls > 0 ? [`A call failed in ${failed_calls} of ${cases} cases. These are in no share below.`] : []),
    ...(run.stopped_short
      ? [`The run stopped short, with ${not_run} of ${cases} cases not run. ${run.stopped_short}`]
      : []),
  ];
}

function spendingLines(spending: Spending): string[] {
  const { calls, input_tokens, output_tokens, cache_read_tokens, cache_write_tokens, cost_usd, latency_ms } = spending;
  const cache = `${cache_read_tokens} read from the cache, ${cache_write_tokens} written to it`;
  const cost = cost_usd === undefined ? 'unknown for this model' : `$${cost_usd.toFixed(4)}`;
  return [
    `Tokens in ${calls} calls: ${input_tokens} in, ${output_tokens} out, ${cache}. Cache hits: ${counted(spending.cache_hits)}.`,
    `Cost: ${cost}. Latency: median ${latency_ms.median} ms, 95th percentile ${latency_ms.p95} ms.`,
  ];
}

export function detailLines({ fields, caught, held_needlessly, spending }: Summary): string[] {
  const { right, wrong, missed, invented, absent } = fields;
  return [
    `Fields: ${right} right, ${wrong} wrong, ${missed} missed, ${invented} invented, ${absent} rightly absent.`,
    `Wrong bookings or drops that the checks stopped: ${caught.length}. Right bookings that they held: ${held_needlessly.length}.`,
    ...(spending?.calls ? spendingLines(spending) : []),
  ];
}

/** What went wrong in a case, worst first. */
const VERDICTS: [string, (item: CaseRun) => unknown][] = [
  ['wrong booking', ({ score }) => score?.wrong_booking],
  ['dropped order', ({ score }) => score?.dropped_order],
  ['schema violation', ({ calls }) => calls.some((call) => call.schema_violations > 0)],
  ['call failed', ({ error }) => error !== undefined],
  ['needless hold', ({ score, expected_action }) => expected_action === 'book' && score?.action === 'hold'],
  ['mistake', ({ score }) => score?.faults.length],
];

export function failuresOf({ cases }: Run): { verdict: string; item: CaseRun }[] {
  const verdictOn = (item: CaseRun) => VERDICTS.find(([, applies]) => applies(item))?.[0];
  return VERDICTS.flatMap(([verdict]) =>
    cases.filter((item) => verdictOn(item) === verdict).map((item) => ({ verdict, item })),
  );
}

export function rerunLine({ reruns = [], confirmed = [] }: CaseRun): string | undefined {
  if (reruns.length === 0) return undefined;
  if (confirmed.length > 0) return `Confirmed by ${reruns.length} reruns.`;
  return reruns.every(({ score }) => score)
    ? `Not confirmed by ${reruns.length} reruns.`
    : 'The reruns did not finish.';
}

const shown = (value: unknown): string => (value == null ? 'nothing' : JSON.stringify(value));

export const faultRow = ({ path, outcome, expected, given }: Fault): string[] => [
  path,
  outcome,
  shown(expected),
  shown(given),
];
