import type { PageViewport } from 'unpdf/pdfjs';
import type { EmbeddedFile } from '../document.ts';
import type { Span } from './geometry.ts';
import { type Box, boxOf, holds, type Matrix } from './pen.ts';
import { heightOf, type Shape, widthOf } from './shapes.ts';

/** As pdf.js gives it. */
export interface Annotation {
  id: string;
  subtype: string;
  rect: number[];
  annotationFlags: number;
  fieldValue?: string | string[] | null;
  checkBox?: boolean;
  radioButton?: boolean;
  exportValue?: string;
  buttonValue?: string;
  options?: { exportValue: string; displayValue: string }[];
  contentsObj?: { str: string };
  file?: AttachedFile;
}

export interface AttachedFile {
  filename: string;
  content?: Uint8Array | null;
}

export const embeddedOf = ({ filename, content }: AttachedFile): EmbeddedFile => ({
  name: filename,
  bytes: content ?? new Uint8Array(),
});

const HIDDEN_OR_NOT_VIEWED = 0b100010;
const SIZE = 9;
const TICK = /^[xX×✓✔✕✖✗✘]$/u;

const middleOf = (box: Box): { x: number; y: number } => ({
  x: (box.left + box.right) / 2,
  y: (box.top + box.bottom) / 2,
});
const boxSign = (ticked: boolean): string => (ticked ? '☒' : '☐');

export const holdsValue = ({ subtype }: Annotation): boolean => ['Widget', 'FreeText', 'Text'].includes(subtype);

function textIn(field: Annotation): string {
  if (field.subtype !== 'Widget') return field.contentsObj?.str ?? '';
  if (field.checkBox || field.radioButton) {
    return boxSign(
      field.fieldValue !== 'Off' && !!field.fieldValue && field.fieldValue === (field.exportValue ?? field.buttonValue),
    );
  }
  const shown = (value: string): string =>
    field.options?.find((each) => each.exportValue === value)?.displayValue ?? value;
  return [field.fieldValue ?? []].flat().map(shown).join(', ');
}

/** Text in a box, on the line of the label beside it. */
function spansIn(box: Box, rows: string[], words: Span[], order: number): Span[] {
  const size = Math.max(Math.min(SIZE, heightOf(box) / rows.length / 1.15), 1);
  const away = (word: Span): number => Math.max(box.left - word.right, word.left - box.right);
  const [label] = words
    .filter(
      ({ baseline }) => baseline > box.top + size / 2 && baseline < Math.min(box.bottom + 2, box.top + size * 2.2),
    )
    .sort((a, b) => away(a) - away(b));
  const first = rows.length === 1 && label ? label.baseline : box.top + size;
  return rows.map((text, row) => {
    const right = box.left + Math.min(widthOf(box), Math.max(text.length * size * 0.5, size * 2));
    return { text, left: box.left, right, baseline: first + row * size * 1.15, size, order: label?.order ?? order };
  });
}

/** The values of a filled form, and what was typed or stuck onto the page. */
export function valuesOf(annotations: Annotation[], viewport: PageViewport, words: Span[]): Span[] {
  return annotations
    .filter((field) => holdsValue(field) && !(field.annotationFlags & HIDDEN_OR_NOT_VIEWED))
    .flatMap((field) => {
      const box = boxOf(field.rect, viewport.transform as Matrix);
      const onPage = holds({ left: 0, top: 0, right: viewport.width, bottom: viewport.height }, middleOf(box));
      const rows = textIn(field)
        .split(/[\r\n]+/)
        .map((row) => row.replace(/\s+/g, ' ').trim())
        .filter(Boolean);
      return onPage && heightOf(box) > 2 && rows.length > 0 ? spansIn(box, rows, words, 0) : [];
    });
}

/** A cross, a tick or a dot, or the whole of an outlined box inked in. */
function ticks(mark: Shape, square: Shape): boolean {
  const isDot = mark.filled && mark.colour !== '#ffffff' && widthOf(mark) < widthOf(square) * 0.75;
  const isInked = square.kind === 'stroke' && /^#(?:[0-5].){3}$/.test(mark.colour ?? '') && heightOf(mark) > 4;
  return mark.slanted || isDot || isInked;
}

/** The words, with `☐` or `☒` for each small square that is drawn beside one. */
export function withCheckBoxes(words: Span[], shapes: Shape[]): Span[] {
  const small = shapes.filter((shape) => Math.max(widthOf(shape), heightOf(shape)) < 24);
  const isSquare = (shape: Shape): boolean =>
    !shape.slanted && widthOf(shape) > 5 && widthOf(shape) < 17 && Math.abs(widthOf(shape) - heightOf(shape)) < 1.5;
  let all = words;
  for (const square of small.filter((shape) => shape.kind !== 'picture' && isSquare(shape)).slice(0, 500)) {
    const inside = all.filter((word) =>
      holds(square, { x: (word.left + word.right) / 2, y: word.baseline - word.size * 0.3 }),
    );
    const marks = small.filter((shape) => shape !== square && holds(square, middleOf(shape)));
    const ticked = inside.length > 0 || marks.some((mark) => ticks(mark, square));
    const labelled = all.some(
      (word) =>
        Math.abs(word.baseline - square.bottom) < 5 &&
        Math.max(square.left - word.right, word.left - square.right) < 25,
    );
    if (!labelled || !inside.every((word) => TICK.test(word.text)) || (square.kind === 'fill' && !ticked)) continue;
    const rest = all.filter((word) => !inside.includes(word));
    all = [...rest, ...spansIn(square, [boxSign(ticked)], rest, square.order)];
  }
  return all;
}
