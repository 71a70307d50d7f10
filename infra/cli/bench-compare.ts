import { parseArgs } from 'node:util';
import { type Comparison, compareRuns } from '../../shared/benchmark/compare.ts';
import { readText } from '../../shared/benchmark/parse.ts';
import { parseRun, type Run } from '../../shared/benchmark/run-file.ts';
import { summarise } from '../../shared/benchmark/summary.ts';
import { describeRun, headlineRows } from '../../shared/reports/benchmark-figures.ts';
import { jsonLine, plain, table } from './terminal.ts';
import { UsageError } from './usage.ts';

const VERDICTS = {
  better: 'B is better, by more than chance',
  worse: 'B is worse, by more than chance',
  within_chance: 'The difference could be chance',
};

export async function run(args: string[]): Promise<number> {
  const { values, positionals } = parseArgs({ args, options: { json: { type: 'boolean' } }, allowPositionals: true });
  const [before, after, extra] = await Promise.all(
    positionals.map(async (path) => parseRun(path, await readText(path))),
  );
  if (!before || !after || extra) throw new UsageError('Name two runs, the older one first.');
  const comparison = compareRuns(before, after);
  if (comparison.compared === 0) throw new Error('The two runs have no scored case in common.');
  console.log(values.json ? jsonLine(comparison) : comparisonText(before, after, comparison));
  return comparison.verdict === 'worse' || comparison.newly_harmful.length > 0 ? 1 : 0;
}

function comparisonText(before: Run, after: Run, comparison: Comparison): string {
  const { compared, fixed, broken, newly_harmful, not_compared, verdict, p_value, prompt_changes } = comparison;
  const list = (title: string, names: string[]): string[] =>
    names.length === 0 ? [] : [[`${title}: ${names.length}`, ...names.map((name) => `  ${plain(name)}`)].join('\n')];
  const [a, b] = [before, after].map((run) => headlineRows(summarise(run)).slice(1)) as [string[][], string[][]];
  const changes = prompt_changes.map(({ kind, name, change }) => `${kind} ${name} ${change}`);
  return [
    `A: ${plain(describeRun(before))}\nB: ${plain(describeRun(after))}`,
    table([['Measure', 'A', 'B'], ...a.map(([name = '', count = ''], at) => [name, count, b[at]?.[1] ?? ''])]),
    `Of ${compared} cases in both, ${fixed.length} fixed and ${broken.length} broken. ` +
      `${VERDICTS[verdict]} (McNemar's exact test, p = ${Number(p_value.toPrecision(2))}).`,
    ...list('New wrong bookings or dropped orders', newly_harmful),
    ...list('Broken', broken),
    ...list('Fixed', fixed),
    ...list('Not compared (changed, or scored in one run only)', not_compared),
    ...(changes.length > 0 ? list('Changes in the prompt', changes) : ['The prompt is the same.']),
  ].join('\n\n');
}
