import { PARAGRAPH } from './bands.ts';
import { columnsOf, gapBetween, groups, type Line, spansOf } from './geometry.ts';

export interface Sheet {
  lines: Line[];
  height: number;
}

/** The share of a page's height that a header or footer may take. */
const MARGIN = 0.13;

/** The same on every page, though the page number changes. Any other number that differs makes it another line. */
function keyOf(line: Line, page: number): string {
  const ofTotal = `(?<![\\d./-])${page}(?= ?(?:/|\\p{L}{1,3} ) ?\\d{1,3}$)`;
  const alone = `(?<=^|^- |\\b(?:page|seite|blatt|strona|strana|p[aá]gina):? )${page}(?=$| -$)`;
  const number = new RegExp(`${ofTotal}|${alone}`, 'iu');
  return `${Math.round(line.bottom)} ${line.spans.map((span) => span.text.replace(number, '#')).join('\t')}`;
}

/** Only blocks that stand apart count as margins: the rows of a list may be alike as well. */
function withoutRepeats(sheets: Sheet[]): { bodies: Sheet[]; footers: Line[][] } {
  const pagesOf = new Map<string, number[]>();
  const pages = sheets.map(({ lines, height }, index) => ({
    height,
    blocks: groups(lines, (line, last) => gapBetween(last, line) > PARAGRAPH).map((block) => {
      const top = block.every((line) => line.bottom < height * MARGIN);
      const bottom = block.every((line) => line.top > height * (1 - MARGIN));
      const key = top || bottom ? block.map((line) => keyOf(line, index + 1)).join('\n') : '';
      const seenOn = pagesOf.get(key) ?? [];
      if (key) pagesOf.set(key, seenOn);
      return { block, bottom, seenOn, repeat: seenOn.push(index) > 1 };
    }),
  }));
  const isFooter = ({ bottom, seenOn }: { bottom: boolean; seenOn: number[] }): boolean => bottom && seenOn.length > 1;
  return {
    bodies: pages.map(({ blocks, height }) => ({
      height,
      lines: blocks.flatMap((each) => (each.repeat || isFooter(each) ? [] : each.block)),
    })),
    footers: pages.flatMap(({ blocks }) =>
      blocks.flatMap((each) => (isFooter(each) && !each.repeat ? [each.block] : [])),
    ),
  };
}

/** Boxes or a table that the end of a page has cut. Columns of prose start anew on each page. */
function goesOn(above: Sheet, [first]: Line[]): boolean {
  const tail = above.lines.slice(-3);
  const cells = spansOf(tail);
  const isCut = tail.some((line) => line.spans.length > 1 && line.bottom > above.height * 0.6);
  const isProse = cells.every(({ text }) => text.length > 35);
  if (!isCut || isProse || !first) return false;
  // Labels that are set to the right start at no common edge.
  const counts = [cells, first.spans, [...cells, ...first.spans]].map((spans) => columnsOf(spans).length);
  const fillsColumns = counts.every((count) => count > 1 && count === counts[0]);
  return fillsColumns || first.spans.every(({ left }) => cells.some((cell) => Math.abs(cell.left - left) < 1));
}

function lowered({ spans, top, bottom, size }: Line, by: number, drawn: number): Line {
  return {
    size,
    top: top + by,
    bottom: bottom + by,
    spans: spans.map((span) => ({ ...span, baseline: span.baseline + by, order: span.order + drawn })),
  };
}

/** The pages as stretches of lines. A header that recurs is kept once, and a footer once at the end, where it splits no stop. */
export function flowsOf(sheets: Sheet[]): Line[][] {
  const { bodies, footers } = withoutRepeats(sheets);
  const flows = groups(bodies, (sheet, above) => !goesOn(above, sheet.lines)).map((run) => {
    const flow: Line[] = [];
    for (const { lines } of run) {
      const [last, first] = [flow.at(-1), lines[0]];
      const by = last && first ? last.bottom + first.size * 0.3 - first.top : 0;
      const drawn = spansOf(flow).reduce((most, span) => Math.max(most, span.order + 1), 0);
      for (const line of lines) flow.push(lowered(line, by, drawn));
    }
    return flow;
  });
  return [...flows, ...footers];
}
