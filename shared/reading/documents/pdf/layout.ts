import { type Band, bandsOf, PARAGRAPH, TIGHT } from './bands.ts';
import { drawnApart, gapBetween, type Line, linesOf, type Span, spansOf, within } from './geometry.ts';
import { isFigures, lineText, share, tableText } from './table.ts';

/** Inside a box it takes more white, in ems, to start a paragraph. */
const PARAGRAPH_IN_BOX = 1.5;

const hasColon = ({ text }: Span): boolean => /[:：]$/.test(text);
const isLabel = (span: Span): boolean => hasColon(span) || (span.text.length <= 40 && !/\d\w|:\s|,$/.test(span.text));
const isLabels = (spans: Span[]): boolean => share(spans, isLabel) >= 0.85;

function onSameLines(left: Span[], right: Span[]): boolean {
  const met = (some: Span[], others: Span[]): number => {
    const baselines = new Set(others.flatMap(({ baseline }) => [-1, 0, 1].map((off) => Math.round(baseline) + off)));
    return share(some, ({ baseline }) => baselines.has(Math.round(baseline)));
  };
  return Math.max(met(left, right), met(right, left)) > 0.8;
}

/** The boxes that stand side by side in a band, or nothing if it is a table. */
function boxesIn({ lines, columns }: Band): Span[][] | undefined {
  const spans = spansOf(lines);
  const stacks = columns.map((column) => within(spans, column));
  const [first = [], second = [], third = []] = stacks;
  const cutAt = (cut: number): [Span[], Span[]] => [stacks.slice(0, cut).flat(), stacks.slice(cut).flat()];
  if (lines.length < 2) return undefined;

  const labels = new Set(first.map((span) => span.text).filter((text) => /\p{L}{2}/u.test(text)));
  const labelledAgain = share(third, hasColon) > 0.5 || share(third, (span) => labels.has(span.text)) >= 0.5;
  if (stacks.length > 3 && isLabels(first) && isLabels(third) && labelledAgain) return cutAt(2);

  for (let cut = 1; cut < stacks.length; cut++) {
    const [left, right] = cutAt(cut);
    if (left.length < 3 || right.length < 3 || !drawnApart(left, right)) continue;
    const ofRows = isLabels(first) || stacks.some(isFigures);
    if (!(ofRows && onSameLines(stacks[cut - 1] ?? [], stacks[cut] ?? []))) return [left, right];
  }
  if (share(first, ({ text }) => /\p{L}: \S/u.test(text)) >= 0.5 && !isFigures(second)) return stacks;
  return lines.length < 3 || stacks.length > 3 || isLabels(first) || stacks.some(isFigures) ? undefined : stacks;
}

/** Lines in reading order: each box a paragraph, each table row a line. */
export function textOf(lines: Line[], paragraph = PARAGRAPH): string {
  let text = '';
  let above: Line | undefined;
  for (const band of bandsOf(lines, paragraph)) {
    const single = band.columns.length === 1;
    const boxes = single ? undefined : boxesIn(band);
    const close = above && !boxes && gapBetween(above, band.lines[0] as Line) <= TIGHT;
    if (text) text += close ? '\n' : '\n\n';
    if (boxes) text += boxes.map((box) => textOf(linesOf(box), PARAGRAPH_IN_BOX)).join('\n\n');
    else text += single ? band.lines.map(lineText).join('\n') : tableText(band);
    above = boxes ? undefined : band.lines.at(-1);
  }
  return text;
}
