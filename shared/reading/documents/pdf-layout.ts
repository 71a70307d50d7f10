import { type Band, bandsOf } from './pdf-bands.ts';
import { type Column, gapBetween, groups, type Line, linesOf, type Span, spansOf, within } from './pdf-geometry.ts';

const share = <T>(items: T[], test: (item: T) => boolean): number => items.filter(test).length / (items.length || 1);
const lineText = (line: Line): string => line.spans.map((span) => span.text).join('\t');
const hasColon = ({ text }: Span): boolean => /[:：]$/.test(text);

function isLabels(spans: Span[]): boolean {
  return share(spans, (span) => hasColon(span) || (span.text.length <= 28 && !/\d|:\s|,$/.test(span.text))) >= 0.85;
}

/** Amounts, dates and numbers, under a heading or not. */
function isFigures(spans: Span[]): boolean {
  return share(spans.slice(1), ({ text }) => /\d|^-$/.test(text) && text.replace(/\P{L}/gu, '').length <= 3) > 0.6;
}

/** A table is drawn row by row, and boxes one after the other. */
function drawnApart(left: Span[], right: Span[]): boolean {
  const last = left.reduce((most, span) => Math.max(most, span.order), 0);
  return left.length > 2 && right.length > 2 && right.every((span) => span.order > last);
}

/** The boxes that stand side by side in a band, or nothing if it is a table. */
function boxesIn({ lines, columns }: Band): Span[][] | undefined {
  const spans = spansOf(lines);
  const stacks = columns.map((column) => within(spans, column));
  const [first = [], second = []] = stacks;
  const labels = new Set(first.map((span) => span.text));
  const isForm = (stack: Span[]): boolean =>
    isLabels(stack) && (share(stack, hasColon) > 0.5 || share(stack, (span) => labels.has(span.text)) >= 0.5);
  for (let cut = 1; cut < stacks.length; cut++) {
    const [left, right] = [stacks.slice(0, cut).flat(), stacks.slice(cut).flat()];
    const next = stacks[cut] ?? [];
    const secondForm = cut === 2 && stacks.length > 3 && lines.length > 1 && isLabels(first) && isForm(next);
    const aligned = share(left, (span) => right.some((other) => Math.abs(other.baseline - span.baseline) < 1)) > 0.8;
    const belongs = aligned && (isLabels(left) || isFigures(left) || isFigures(next));
    if (secondForm || (!belongs && drawnApart(left, right))) return [left, right];
  }
  const named = share(first, ({ text }) => /\p{L}: \S/u.test(text)) >= 0.5 && !isFigures(second);
  if (named && lines.length > 1) return stacks;
  return lines.length < 3 || stacks.length > 3 || isLabels(first) || stacks.some(isFigures) ? undefined : stacks;
}

/** The lines of a wrapped cell stand closer together than the rows do, or leave the first column empty. */
function rowsOf({ lines, columns }: Band): Line[][] {
  const gaps = lines.slice(1).map((line, index) => gapBetween(lines[index] as Line, line));
  const spans = spansOf(lines);
  const leading = Math.min(
    ...columns.flatMap((column) => {
      const stack = linesOf(within(spans, column));
      return stack.slice(1).map((line, index) => gapBetween(stack[index] as Line, line));
    }),
  );
  const limit = Math.max(leading, 0) + 0.2;
  const padded = leading < 0.55 && gaps.some((gap) => gap > limit);
  const paragraphs = groups(lines, (line, last) => gapBetween(last, line) > (padded ? limit : 0.55));
  return paragraphs.flatMap((paragraph) => {
    const rows = groups(paragraph, (line, last) => gapBetween(last, line) > -0.1 && !isRunOn(line, columns));
    const cells = columns.map((column) => within(spansOf(paragraph), column));
    // A cell of one line beside cells of several shows that those are wrapped.
    const wraps = padded && paragraph.length <= 4 && cells.some((cell) => cell.length === 1) && !cells.some(isFigures);
    return wraps ? [paragraph] : rows;
  });
}

function isRunOn({ spans }: Line, columns: Column[]): boolean {
  const [first] = columns as [Column];
  const hasFigure = spans.some(({ text }) => /^[\d\s.,€$£]+$/.test(text));
  if (hasFigure) return false;
  return within(spans, first).length === 0;
}

function tableText(band: Band): string {
  const cellText = (row: Line[], column: Column): string =>
    linesOf(within(spansOf(row), column))
      .map(lineText)
      .join(' ');
  return rowsOf(band)
    .map((row) =>
      band.columns
        .map((column) => cellText(row, column))
        .join('\t')
        .trimEnd(),
    )
    .join('\n');
}

/** The paragraphs of a page or a box, in reading order. */
export function paragraphsOf(lines: Line[]): string[] {
  return bandsOf(lines).flatMap((band) => {
    if (band.columns.length === 1) return band.lines.map(lineText).join('\n');
    return boxesIn(band)?.flatMap((box) => paragraphsOf(linesOf(box))) ?? tableText(band);
  });
}
