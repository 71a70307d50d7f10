import { type Band, TIGHT } from './bands.ts';
import {
  type Column,
  gapBetween,
  groups,
  hasColon,
  type Line,
  linesOf,
  type Span,
  share,
  spansOf,
  within,
} from './geometry.ts';

const RIGHT_TO_LEFT = /[\p{sc=Arabic}\p{sc=Hebrew}]/u;
const LEFT_TO_RIGHT = /[\p{sc=Latin}\p{N}](?:[\p{sc=Latin}\p{N}.,:/@+-]| (?=\p{sc=Latin}))*(?<=[\p{L}\p{N}])/gu;
const reversed = (text: string): string => [...text].reverse().join('');
/** A page holds Arabic and Hebrew as they are seen, from the left. */
const asRead = ({ text }: Span): string =>
  RIGHT_TO_LEFT.test(text) ? reversed(text.replace(LEFT_TO_RIGHT, reversed)).normalize('NFKC') : text;

export const lineText = (line: Line): string => line.spans.map(asRead).join('\t');

/** Amounts, dates and numbers, under a heading or not. */
export function isFigures(spans: Span[]): boolean {
  return share(spans.slice(1), ({ text }) => /\d|^-$/.test(text) && text.replace(/\P{L}/gu, '').length <= 3) > 0.6;
}

const gapsIn = (lines: Line[]): number[] => lines.slice(1).map((line, at) => gapBetween(lines[at] as Line, line));

/** The lines of a wrapped cell stand closer together than the rows do, or leave the first column empty. */
export function rowsOf({ lines, columns }: Band): Line[][] {
  const spans = spansOf(lines);
  const leading = columns
    .flatMap((column) => gapsIn(linesOf(within(spans, column))))
    .reduce((least, gap) => Math.min(least, gap), Infinity);
  const limit = Math.max(leading, 0) + 0.2;
  const padded = leading < TIGHT && gapsIn(lines).some((gap) => gap > limit);
  const runsOn = ({ spans: cells }: Line): boolean =>
    within(cells, columns[0] as Column).length === 0 &&
    !cells.some((cell) => hasColon(cell) || /^[\d\s.,€$£]+$/.test(cell.text));

  return groups(lines, (line, last) => gapBetween(last, line) > (padded ? limit : TIGHT)).flatMap((block) => {
    const cells = columns.map((column) => within(spansOf(block), column));
    // A cell of one line beside cells of several shows that those are wrapped.
    const wraps =
      cells.some((cell) => cell.length === 1) &&
      !cells.some(isFigures) &&
      !cells.some((cell) => cell.slice(1).some(hasColon));
    if (padded && block.length <= 4 && wraps) return [block];
    return groups(block, (line, last) => gapBetween(last, line) > -0.1 && !runsOn(line));
  });
}

export function tableText(band: Band): string {
  const rowText = (row: Line[]): string => {
    const spans = spansOf(row);
    const cells = band.columns.map((column) => linesOf(within(spans, column)).map(lineText).join(' '));
    return cells.join('\t').trimEnd();
  };
  return rowsOf(band).map(rowText).join('\n');
}
