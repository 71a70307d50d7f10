import { PARAGRAPH, TIGHT } from './bands.ts';
import { blocksOf } from './boxes.ts';
import { gapBetween, type Line, linesOf } from './geometry.ts';
import { lineText, tableText } from './table.ts';

/** Inside a box it takes more white, in ems, to start a paragraph. */
const PARAGRAPH_IN_BOX = 1.5;

/** Lines in reading order: each box a paragraph, each table row a line. */
export function textOf(lines: Line[], paragraph = PARAGRAPH): string {
  let text = '';
  let above: Line | undefined;
  for (const { boxes, ...band } of blocksOf(lines, paragraph)) {
    const single = band.columns.length === 1;
    const close = above && !boxes && gapBetween(above, band.lines[0] as Line) <= TIGHT;
    if (text) text += close ? '\n' : '\n\n';
    if (boxes) text += boxes.map((box) => textOf(linesOf(box), PARAGRAPH_IN_BOX)).join('\n\n');
    else text += single ? band.lines.map(lineText).join('\n') : tableText(band);
    above = boxes ? undefined : band.lines.at(-1);
  }
  return text;
}
