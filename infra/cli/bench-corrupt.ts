import { parseArgs } from 'node:util';
import { KINDS } from '../../shared/benchmark/corrupt/kinds.ts';
import { type Measure, measure } from '../../shared/benchmark/corrupt/measure.ts';
import { type Subject, subjectOf } from '../../shared/benchmark/corrupt/subject.ts';
import { percent } from '../../shared/reports/benchmark-figures.ts';
import { BENCH_OPTIONS, openBench, wholeNumber } from './bench-options.ts';
import { jsonLine, note, table } from './terminal.ts';
import { UsageError } from './usage.ts';

const OPTIONS = {
  ...BENCH_OPTIONS,
  kind: { type: 'string', default: '' },
  times: { type: 'string' },
  seed: { type: 'string' },
} as const;

const rowOf = ({ kind, cases, tries, different, escaped }: Measure): string[] => [
  kind,
  ...[cases, tries, different, escaped].map(String),
  tries === 0 ? 'no case allows it' : percent(1 - escaped / tries),
];

export async function run(args: string[]): Promise<number> {
  const { values: options, positionals } = parseArgs({ args, options: OPTIONS, allowPositionals: true });
  if (!options.answers || options['dry-run'])
    throw new UsageError('Give the answers to corrupt with --answers FILE, and no --dry-run.');
  const times = wholeNumber('--times', options.times) ?? 1000;
  const seed = wholeNumber('--seed', options.seed) ?? 1;
  const kinds = KINDS.filter(({ name }) => name.includes(options.kind));
  if (kinds.length === 0)
    throw new UsageError(`--kind takes part of a name: ${KINDS.map(({ name }) => name).join('; ')}.`);
  const { cases, services, close } = await openBench(positionals, options);
  try {
    const subjects: Subject[] = [];
    let unanswered = 0;
    for (const item of cases) {
      const subject = await subjectOf(item, services).catch(() => void unanswered++);
      if (subject) subjects.push(subject);
    }
    note(`${subjects.length} of ${cases.length} cases have a right answer to corrupt; in ${unanswered} a call failed.`);
    if (subjects.length === 0) return 1;
    const measures: Measure[] = [];
    for (const kind of kinds) measures.push(await measure(kind, subjects, times, seed));
    const heading = ['Error', 'Cases', 'Tries', 'Different', 'Booked wrongly or dropped', 'Stopped'];
    console.log(options.json ? measures.map(jsonLine).join('\n') : table([heading, ...measures.map(rowOf)]));
    note('Not tried: a quote request read as an order. Its right answer holds no order that could be booked.');
    return 0;
  } finally {
    await close();
  }
}
