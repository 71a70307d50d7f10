import {
  type Column,
  columnsOf,
  drawnApart,
  gapBetween,
  isLabels,
  type Line,
  onSameLines,
  spansOf,
  within,
} from './geometry.ts';

/** Lines that follow one another and leave the same gutters free. */
export interface Band {
  lines: Line[];
  columns: Column[];
}

/** White between lines, in ems. */
export const TIGHT = 0.55;
export const PARAGRAPH = 0.85;
const SECTION = 2.6;
/** No sidebar has more lines. */
const PAGE_OF_LINES = 150;

/** Goes on beside a box or sidebar that was drawn on its own. */
function besideBox({ lines, columns }: Band, line: Line, together: Column[]): boolean {
  if (columns.length < 2 || lines.length > PAGE_OF_LINES) return false;
  const spans = spansOf([...lines, line]);
  return [together[0], together.at(-1)].some((edge) => {
    const box = new Set(within(spans, edge as Column));
    const rest = spans.filter((span) => !box.has(span));
    // A table may be drawn column by column, and ends at a line that runs across its columns.
    const endsTable = together.length < columns.length && onSameLines([...box], rest);
    return box.size > 2 && drawnApart([...box], rest) && !endsTable;
  });
}

function continues(band: Band, line: Line, together: Column[], paragraph: number): boolean {
  const gap = gapBetween(band.lines.at(-1) as Line, line);
  const [had, has, cells] = [band.columns.length, together.length, line.spans.length];
  if (had === 1 && cells === 1 && has === 1) return gap <= paragraph;
  if (has === 1 || gap > SECTION * 4) return false;
  // A long entry in a form may close the gap between its label and its value.
  if (gap <= TIGHT && (has >= had || (had <= 4 && cells >= has))) return true;
  if (gap <= PARAGRAPH && has >= had && (band.lines.length === 1 || cells <= Math.max(had, 2))) return true;
  const pastFirst = line.spans.every((span) => span.left > (band.columns[0] as Column).right);
  const underHeadings = band.lines.length === 1 && cells === had;
  const fits = underHeadings || (has === had && (cells > 1 ? cells <= has : pastFirst));
  return (had > 1 && fits && gap <= SECTION) || besideBox(band, line, together);
}

/** The headings of a new table stand nearer to their values than to the table before. */
function opensTable({ lines, columns }: Band, line: Line, next?: Line): boolean {
  const [gap, cells] = [gapBetween(lines.at(-1) as Line, line), line.spans.length];
  if (lines.length < 2 || cells < 2 || cells === columns.length || next?.spans.length !== cells) return false;
  return gap > PARAGRAPH && gap > gapBetween(line, next) + 0.3 && isLabels(line.spans);
}

/** A heading that is centred over its column need not touch it. */
function withHeadings({ lines, columns }: Band): Band {
  const [head = [], body] = [lines[0]?.spans, spansOf(lines.slice(1))];
  const isOnly = (spans: typeof body, others: typeof body, column: Column): boolean =>
    within(spans, column).length > 0 && within(others, column).length === 0;
  const joined: Column[] = [];
  for (const column of columns) {
    const last = joined.at(-1);
    const pairs = (a: Column, b: Column): boolean => isOnly(head, body, a) && isOnly(body, head, b);
    if (last && (head.length > 1 || columns.length === 2) && (pairs(last, column) || pairs(column, last)))
      last.right = column.right;
    else joined.push({ ...column });
  }
  return { lines, columns: joined };
}

export function bandsOf(lines: Line[], paragraph: number): Band[] {
  const bands: Band[] = [];
  for (const [at, line] of lines.entries()) {
    const band = bands.at(-1);
    const together = columnsOf([...(band?.columns ?? []), ...line.spans]);
    if (band && continues(band, line, together, paragraph) && !opensTable(band, line, lines[at + 1])) {
      band.lines.push(line);
      band.columns = together;
    } else bands.push({ lines: [line], columns: columnsOf(line.spans) });
  }
  return bands.map(withHeadings);
}
