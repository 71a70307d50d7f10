import { type Column, columnsOf, gapBetween, type Line } from './pdf-geometry.ts';

/** Lines that follow one another and leave the same gutters free. */
export interface Band {
  lines: Line[];
  columns: Column[];
}

/** More white than this, in ems, parts two paragraphs. */
export const PARAGRAPH = 0.85;
const SECTION = 2.6;

function continues(band: Band, line: Line, together: Column[]): boolean {
  const gap = gapBetween(band.lines.at(-1) as Line, line);
  const [had, has, cells] = [band.columns.length, together.length, line.spans.length];
  if (had === 1 && cells === 1 && has === 1) return gap <= PARAGRAPH;
  if (has === 1 || gap > SECTION) return false;
  if (gap <= PARAGRAPH) return has >= had || cells > 1;
  const startsAColumn = line.spans.every((span) => span.left > (band.columns[0] as Column).right);
  return had > 1 && has === had && (cells > 1 ? cells <= has : startsAColumn);
}

export function bandsOf(lines: Line[]): Band[] {
  const bands: Band[] = [];
  for (const line of lines) {
    const band = bands.at(-1);
    const together = columnsOf([...(band?.columns ?? []), ...line.spans]);
    if (band && continues(band, line, together)) {
      band.lines.push(line);
      band.columns = together;
    } else bands.push({ lines: [line], columns: columnsOf(line.spans) });
  }
  return bands;
}
