import type { Line } from './pdf-geometry.ts';

export interface Page {
  lines: Line[];
  height: number;
}

const MARGIN = 0.12;

/** The same on every page, though the page number changes. Any other number that differs makes it another line. */
function keyOf(line: Line, page: number): string {
  const number = new RegExp(
    `(?<![\\d./-])${page}(?= ?(?:/|\\p{L}{1,3}) ?\\d{1,3}$)|(?<=^|\\b(?:page|seite|blatt|strona|pagina|página) )${page}$`,
    'iu',
  );
  return `${Math.round(line.bottom)} ${line.spans.map((span) => span.text.replace(number, '#')).join('\t')}`;
}

/**
 * Each page's lines, with the headers and footers that recur kept only once, and the footers moved to the end, where
 * they split no stop.
 */
export function withoutRepeats(pages: Page[]): Line[][] {
  const keys = pages.map(({ lines }, index) => lines.map((line) => keyOf(line, index + 1)));
  const known = keys.map((page) => new Set(page));
  const footers: Line[][] = [];
  const bodies = pages.map(({ lines, height }, index) => {
    const firstOn = (at: number): number =>
      known.findIndex((page, other) => other !== index && page.has(keys[index]?.[at] ?? ''));
    const isRepeat = (at: number): boolean => firstOn(at) >= 0 && firstOn(at) < index;
    const start = lines.findIndex((line, at) => line.bottom > height * MARGIN || !isRepeat(at));
    const end = lines.findLastIndex((line, at) => line.top < height * (1 - MARGIN) || firstOn(at) < 0) + 1;
    footers.push(lines.filter((_, at) => at >= end && !isRepeat(at)));
    return start < 0 ? [] : lines.slice(start, end);
  });
  return [...bodies, ...footers];
}
