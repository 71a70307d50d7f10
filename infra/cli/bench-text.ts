import type { CaseRun, Run } from '../../shared/benchmark/run-file.ts';
import type { Summary } from '../../shared/benchmark/summary.ts';
import * as figures from '../../shared/reports/benchmark-figures.ts';
import { plain, table } from './terminal.ts';

function failureText(verdict: string, items: CaseRun[]): string {
  const [item] = items as [CaseRun];
  const faults = (item.score?.faults ?? []).map(figures.faultRow);
  const lines = [
    item.error,
    ...(item.reasons ?? []).map(({ code, path, message }) => `reason ${code} ${path ?? ''}: ${message}`),
    ...faults.map(([path, outcome, expected, given]) => `${path} ${outcome}: expected ${expected}, given ${given}`),
    figures.rerunLine(item),
  ];
  const heading = plain(`${items.map(({ id }) => id).join(', ')}: ${verdict}`);
  return [heading, ...lines.flatMap((line) => (line ? `  ${plain(line)}` : []))].join('\n');
}

/** Cases whose calls failed in the same way are listed together. */
function failureTexts(run: Run): string[] {
  const groups = new Map<unknown, { verdict: string; items: CaseRun[] }>();
  for (const { verdict, item } of figures.failuresOf(run)) {
    const key = item.error ?? item;
    groups.set(key, { verdict, items: [...(groups.get(key)?.items ?? []), item] });
  }
  return [...groups.values()].map(({ verdict, items }) => failureText(verdict, items));
}

export function runText(run: Run, summary: Summary, show: { quiet?: boolean; breakdown?: boolean }): string {
  return [
    table(figures.headlineRows(summary)),
    [...figures.detailLines(summary), plain(`${figures.describeRun(run)}.`), figures.LABELS].join('\n'),
    ...(show.breakdown ? [table(figures.fieldRows(summary)), table(figures.tagRows(summary))] : []),
    ...(show.quiet ? [] : failureTexts(run)),
  ].join('\n\n');
}
