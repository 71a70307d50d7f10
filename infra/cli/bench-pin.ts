import { parseArgs } from 'node:util';
import { pinBaseline } from '../../shared/benchmark/archive.ts';
import { baselineOf } from '../../shared/benchmark/baseline.ts';
import { type History, steadyRuns } from '../../shared/benchmark/regression.ts';
import { LAPSES, type Run } from '../../shared/benchmark/run-file.ts';
import { summarise } from '../../shared/benchmark/summary.ts';
import { BENCH_OPTIONS, openBench, wholeNumber } from './bench-options.ts';
import { jsonLine, note, plain } from './terminal.ts';
import { UsageError } from './usage.ts';
import { writeTo } from './write-to.ts';

const OPTIONS = { ...BENCH_OPTIONS, baseline: { type: 'string' }, repeats: { type: 'string' } } as const;

export async function run(args: string[]): Promise<number> {
  const { values: options, positionals } = parseArgs({ args, options: OPTIONS, allowPositionals: true });
  if (!options.baseline && !options.env) throw new UsageError('Say where to pin it: --baseline FILE or --env NAME.');
  if (options['dry-run']) throw new UsageError('A baseline needs answers, so there is no --dry-run.');
  const asked = wholeNumber('--repeats', options.repeats);
  const { cases, environment, run, close } = await openBench(positionals, options);
  const repeats = asked ?? (options.answers ? 1 : steadyRuns(cases.length));
  const runs: Run[] = [];
  try {
    while (runs.length < repeats) {
      const played = await run();
      const { cases_passed, spending } = summarise(played);
      const error = played.cases.find(({ error }) => error)?.error;
      if (played.stopped_short || cases_passed.n === 0) throw new Error(`Nothing was pinned: the calls fail. ${error}`);
      const cost = spending?.cost_usd === undefined ? '' : `, $${spending.cost_usd.toFixed(2)}`;
      note(`Run ${runs.push(played)} of ${repeats}: ${cases_passed.count} of ${cases.length} cases passed${cost}.`);
    }
  } finally {
    await close();
  }

  // A call that is throttled now and then must not cost a case its place.
  const baseline = baselineOf(runs as [Run], Math.ceil(repeats * 0.8), new Date());
  if (options.baseline) await writeTo(options.baseline, `${JSON.stringify(baseline, null, 2)}\n`);
  const place =
    options.baseline ?? `${environment?.name}, as ${environment && (await pinBaseline(baseline, environment.store))}`;
  const known = cases.flatMap(({ id, sha }) => {
    const history: History | undefined = baseline.cases[sha];
    if (!history) return plain(`${id}: left out, as too many calls failed`);
    const seen = LAPSES.filter((lapse) => history[lapse]);
    const lapses = seen.map((lapse) => `${lapse.replace('_', ' ')} in ${history[lapse]} of ${history.runs}`);
    return lapses.length > 0 ? plain(`${id}: ${lapses.join(', ')}`) : [];
  });
  const heading = `Pinned in ${place}. ${cases.length - known.length} of ${cases.length} cases pass steadily.`;
  console.log(options.json ? jsonLine(baseline) : [heading, ...known].join('\n  '));
  return 0;
}
