import { Util } from 'unpdf/pdfjs';
import { dingbat } from '../dingbats.ts';

export type Matrix = [number, number, number, number, number, number];

/** Points, from the top left of the page. */
export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

export interface Glyph {
  text: string;
  /** Along its own direction of writing. */
  left: number;
  right: number;
  baseline: number;
  size: number;
  angle: number;
  /** Its middle, on the page. */
  x: number;
  y: number;
  /** `none` if it leaves no ink, absent if its colour is not known. */
  colour?: string;
  order: number;
}

/** The graphics state of a PDF, as far as it decides where text stands and whether it shows. */
export interface Pen {
  matrix: Matrix;
  clip: Box;
  colour?: string;
  alpha: number;
  /** Blended, masked or clipped to a curve, so that what it fills hides nothing for sure. */
  seeThrough: boolean;
  font: { size: number; known: boolean; unit: number; dingbats?: string };
  charSpacing: number;
  wordSpacing: number;
  stretch: number;
  leading: number;
  rise: number;
  mode: number;
  text: Matrix;
  line: Matrix;
}

/** As pdf.js lists it: a character, or a step back in thousandths of an em. */
export type Shown = number | { unicode: string; width: number; isSpace: boolean };

export const IDENTITY: Matrix = [1, 0, 0, 1, 0, 0];
export const times = (outer: Matrix, inner: Matrix): Matrix => Util.transform(outer, inner) as Matrix;
export const moved = (matrix: Matrix, x: number, y: number): Matrix => times(matrix, [1, 0, 0, 1, x, y]);
export const holds = (box: Box, { x, y }: { x: number; y: number }): boolean =>
  x >= box.left && x <= box.right && y >= box.top && y <= box.bottom;

export function boxOf(corners: number[], matrix: Matrix): Box {
  const bounds: [number, number, number, number] = [Infinity, Infinity, -Infinity, -Infinity];
  Util.axialAlignedBoundingBox(corners, matrix, bounds);
  const [left, top, right, bottom] = bounds;
  return { left, top, right, bottom };
}

export const overlap = (a: Box, b: Box): Box => ({
  left: Math.max(a.left, b.left),
  top: Math.max(a.top, b.top),
  right: Math.min(a.right, b.right),
  bottom: Math.min(a.bottom, b.bottom),
});

export function newPen(matrix: Matrix, clip: Box): Pen {
  const spacing = { charSpacing: 0, wordSpacing: 0, stretch: 1, leading: 0, rise: 0 };
  const ink = { colour: '#000000', alpha: 1, seeThrough: false, mode: 0 };
  return {
    matrix,
    clip,
    font: { size: 1, known: true, unit: 0.001 },
    text: IDENTITY,
    line: IDENTITY,
    ...spacing,
    ...ink,
  };
}

function inkOf({ mode, alpha, colour }: Pen): string | undefined {
  if (mode === 1 || mode === 2 || mode > 3) return undefined;
  return mode === 3 || alpha < 0.05 ? 'none' : colour;
}

/** Adds what one operator shows to `glyphs`, and moves the pen past it. */
export function write(pen: Pen, shown: Shown[], order: number, glyphs: Glyph[]): void {
  const { font, charSpacing, stretch } = pen;
  const [a, b, c, d, x, y] = times(pen.matrix, moved(pen.text, 0, pen.rise));
  const turn = Math.atan2(b * font.size, a * font.size);
  const angle = (Math.round((turn * 18) / Math.PI) * 10 + 360) % 360;
  const [cos, sin] = [Math.cos((angle * Math.PI) / 180), Math.sin((angle * Math.PI) / 180)];
  const scale = (a * cos + b * sin) * stretch;
  // A bitmap font has a unit of its own, and no true size.
  const size = Math.hypot(c, d) * Math.abs(font.size) * (font.unit > 0.1 && font.size < 1 ? 80 : 1);
  const tracking = Math.abs(charSpacing * scale) < size * 0.6 ? charSpacing : 0;
  const [baseline, colour] = [y * cos - x * sin, inkOf(pen)];
  let at = 0;
  for (const item of shown) {
    if (typeof item === 'number') {
      at -= (item * font.size) / 1000;
      continue;
    }
    const width = item.width * font.unit * font.size;
    const left = x * cos + y * sin + at * scale;
    const right = left + (width + tracking) * scale;
    const [along, across] = [(left + right) / 2, baseline - size * 0.3];
    const text = (font.dingbats && dingbat(font.dingbats, item.unicode.charCodeAt(0))) || item.unicode;
    const middle = { x: along * cos - across * sin, y: along * sin + across * cos };
    glyphs.push({ text, left, right, baseline, size, angle, x: middle.x, y: middle.y, colour, order });
    at += width + charSpacing + (item.isSpace ? pen.wordSpacing : 0);
  }
  pen.text = moved(pen.text, at * stretch, 0);
}
