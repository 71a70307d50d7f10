import { parseArgs } from 'node:util';
import { parseBaseline, pinnedBaseline, saveReport, saveRun } from '../../shared/benchmark/archive.ts';
import { readText } from '../../shared/benchmark/parse.ts';
import { pendingOf } from '../../shared/benchmark/pending.ts';
import type { Run } from '../../shared/benchmark/run-file.ts';
import { type Summary, summarise } from '../../shared/benchmark/summary.ts';
import { warningsOf } from '../../shared/reports/benchmark-figures.ts';
import { parseAnswers } from '../local/recorded-answers.ts';
import { archiveAt } from './bench-files.ts';
import { BENCH_OPTIONS, type Bench, openBench } from './bench-options.ts';
import { runText } from './bench-text.ts';
import { jsonLine, note } from './terminal.ts';
import { UsageError } from './usage.ts';
import { writeTo } from './write-to.ts';

const OPTIONS = {
  ...BENCH_OPTIONS,
  quiet: { type: 'boolean' },
  breakdown: { type: 'boolean' },
  runs: { type: 'string', default: 'out/benchmark' },
  out: { type: 'string' },
  html: { type: 'string' },
  baseline: { type: 'string' },
  'min-booked': { type: 'string', default: '0' },
} as const;

export async function run(args: string[]): Promise<number> {
  const { values: options, positionals } = parseArgs({ args, options: OPTIONS, allowPositionals: true });
  const minBooked = Number(options['min-booked'].replace(/%$/, ''));
  if (!(minBooked >= 0 && minBooked <= 100)) throw new UsageError('--min-booked takes a percentage, such as 95.');
  const fromFile = options.baseline && parseBaseline(options.baseline, await readText(options.baseline));
  const bench = await openBench(positionals, options);
  try {
    if (options['dry-run']) return await printRequests(bench, options.answers);
    const archive = await archiveAt(options.runs);
    const baseline = fromFile || (bench.environment && (await pinnedBaseline(bench.environment.store)));
    const run = await bench.run({ baseline, reruns: Boolean(baseline ?? bench.environment) });
    const summary = summarise(run);
    const file = await saveRun(run, archive);
    const report = await saveReport(run, archive);
    const objections = objectionsTo(run, summary, minBooked);

    console.log(options.json ? jsonLine({ ...run, summary, objections }) : runText(run, summary, options));
    if (options.out) await writeTo(options.out, `${JSON.stringify(run)}\n`);
    if (options.html) await writeTo(options.html, report.page);
    note(`Wrote ${options.out ?? file} and ${options.html ?? report.key}`);
    for (const warning of warningsOf(run, summary)) if (warning !== bench.services.prompt.warning) note(warning);
    if (objections.length > 0) note(`Failed: ${objections.join('; ')}.`);
    return objections.length > 0 ? 1 : 0;
  } finally {
    await bench.close();
  }
}

/** Why CI should stop. Against a baseline, only what the reruns bear out or leave open counts. */
function objectionsTo(run: Run, summary: Summary, minBooked: number): string[] {
  const cases = (test: (item: Run['cases'][number]) => unknown): number => run.cases.filter(test).length;
  const lapses = run.baseline
    ? {
        'regressions against the baseline': cases(({ confirmed }) => confirmed?.length),
        'reruns without a result': cases(({ reruns }) => reruns?.some(({ score }) => !score)),
      }
    : {
        'wrong bookings': summary.wrong_bookings.count,
        'dropped orders': summary.dropped_orders.count,
        'schema violations': summary.schema_violations.count,
      };
  const counts = Object.entries({ ...lapses, 'cases without a result': summary.failed_calls + summary.not_run });
  const { count, n } = summary.booked_right;
  return [
    ...counts.filter(([, found]) => found > 0).map(([name, found]) => `${name}: ${found}`),
    ...(count * 100 < minBooked * n ? [`under ${minBooked}% booked with every field right`] : []),
  ];
}

async function printRequests({ cases, services }: Bench, answers?: string): Promise<number> {
  const recorded = answers ? parseAnswers(await readText(answers)) : [];
  let [printed, waiting, failed] = [0, 0, 0];
  for (const item of cases) {
    try {
      const { requests, isCutShort } = await pendingOf(item, services, recorded);
      for (const request of requests) console.log(jsonLine(request));
      printed += requests.length;
      if (isCutShort) waiting += 1;
    } catch (error) {
      note(`${item.id}: ${(error as Error).message}`);
      failed += 1;
    }
  }
  note(`Requests to answer: ${printed}.`);
  if (waiting > 0)
    note(`In ${waiting} cases a later message waits for these answers: add them, and run this again with --answers.`);
  return failed > 0 ? 1 : 0;
}
