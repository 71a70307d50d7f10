import { contains, type Source, type Span } from './source.ts';

const MOST_ROWS = 150;
/** A table ends after so many lines that are no rows. */
const MOST_OTHER_LINES = 3;

/** Bars part the cells of a line that has them, and otherwise tabs, runs of spaces or bare semicolons do. */
export function cellsOf(source: Source, line: Span): Span[] {
  const breaks = source.matches(/^[^\t]*\|[^\t]*$/.test(source.slice(line)) ? /\|/g : /\t| {3,}|;(?! )/g, line);
  return [{ end: line.start }, ...breaks].map(({ end }, i) => ({ start: end, end: breaks[i]?.start ?? line.end }));
}

/** For a heading and each row below it, the cells from its column up to that of the next of `headings`. */
export function columnUnder(source: Source, heading: Span, headings: readonly Span[]): Span[] {
  let line = source.lineOf(heading);
  const head = cellsOf(source, line);
  const columnOf = (span: Span) => cellsOf(source, source.lineOf(span)).findIndex((cell) => contains(cell, span));
  const own = columnOf(heading);
  const others = head.length > 1 ? headings.map(columnOf).filter((i) => i !== own && i < head.length) : [];
  if (own < 0 || others.length === 0) return [];
  const after = Math.min(head.length, ...others.filter((i) => i > own));
  const filledBefore = (i: number) => head.slice(0, i).filter((cell) => source.slice(cell).trim()).length;
  const filled = filledBefore(head.length);
  const { end } = source.partAt(heading);
  const spans: Span[] = [];
  let rows = 0;
  for (let odd = 0; odd < MOST_OTHER_LINES && line.start < end && spans.length < MOST_ROWS; ) {
    const row = cellsOf(source, line);
    // Headings may have been spread over the columns of a wider table.
    const [first = 0, next = 0, all = 1] = [own, after, head.length].map((i) =>
      row.length < head.length && row.length >= filled ? filledBefore(i) : i,
    );
    // One heading may span a label and its value, and a first column of labels may have none.
    const width = Math.max(Math.floor(row.length / all), 1);
    const shift = Math.max(row.length - width * all, 0);
    const cells = row.slice(first * width + shift, next * width + shift);
    if (cells[0]) spans.push({ start: cells[0].start, end: (cells.at(-1) ?? cells[0]).end });
    [odd, rows] = row.length > 1 ? [0, spans.length] : [odd + 1, rows];
    line = source.lineOf({ start: line.end + 1, end: line.end + 1 });
  }
  return spans.slice(0, rows);
}
