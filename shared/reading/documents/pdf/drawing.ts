import type { PDFPageProxy } from 'unpdf/pdfjs';
import { OPS } from 'unpdf/pdfjs';
import { DAMAGED_PAGE, Unreadable } from '../unreadable.ts';
import {
  type Box,
  boxOf,
  type Glyph,
  IDENTITY,
  type Matrix,
  moved,
  newPen,
  overlap,
  type Pen,
  type Shown,
  times,
  write,
} from './pen.ts';
import { formOf, heightOf, pathShape, type Shape, widthOf } from './shapes.ts';

/** All that a page paints. pdf.js's own text of a page tells neither colours nor lines, nor what covers what. */
export interface Drawing {
  page: Box;
  glyphs: Glyph[];
  shapes: Shape[];
  /** Some text is in a font that cannot be turned into characters. */
  lostText: boolean;
}

export interface View {
  rotation: number;
  /** Annotations whose values are read, and whose drawing would repeat them. */
  skipped: Set<string>;
  showsLayer(layer: unknown): boolean;
}

type Font = { fontMatrix?: number[]; name?: string };
const NAMES = new Map(Object.entries(OPS).map(([name, code]) => [code, name]));

export async function drawingOf(source: PDFPageProxy, view: View): Promise<Drawing> {
  const { transform, width, height } = source.getViewport({ scale: 1, rotation: view.rotation });
  const { fnArray, argsArray } = await source.getOperatorList();

  // pdf.js ends a page without a word where it can no longer parse it.
  if (fnArray.lastIndexOf(OPS.beginText) > fnArray.lastIndexOf(OPS.endText)) throw new Unreadable(DAMAGED_PAGE);

  const page = { left: 0, top: 0, right: width, bottom: height };
  const drawing: Drawing = { page, glyphs: [], shapes: [], lostText: false };
  const saved: Pen[] = [];
  const layers: boolean[] = [];
  let pen = newPen(transform as Matrix, page);
  let [order, clipping] = [0, false];

  const set = (change: Partial<Pen>): Pen => Object.assign(pen, change);
  const startLine = (line: Matrix): Pen => set({ line, text: line });
  const save = (): number => saved.push({ ...pen });
  const restore = (): Pen => set(saved.pop() ?? pen);
  const paint = (shape: Shape): unknown => !layers.includes(false) && drawing.shapes.push(shape);
  const picture = (box: Box): unknown => paint({ ...overlap(box, pen.clip), kind: 'picture', filled: true, order });
  const operators: Record<string, (...args: never[]) => unknown> = {
    save,
    restore,
    paintFormXObjectBegin: (matrix: Matrix | null) => save() && set({ matrix: times(pen.matrix, matrix ?? IDENTITY) }),
    paintFormXObjectEnd: restore,
    beginAnnotation(id: string, _: unknown, place: Matrix, matrix: Matrix) {
      pen = newPen(times(times(transform as Matrix, place), matrix), page);
      layers.push(!view.skipped.has(id));
    },
    endAnnotation: () => layers.pop(),
    beginMarkedContent: () => layers.push(true),
    beginMarkedContentProps: (tag: string, layer: unknown) => layers.push(tag !== 'OC' || view.showsLayer(layer)),
    endMarkedContent: () => layers.pop(),
    transform(...matrix: Matrix) {
      set({ matrix: times(pen.matrix, matrix) });
      // Images are not decoded, and so not listed. Each is placed by stretching the unit square to its size.
      const square = boxOf([0, 0, 1, 1], pen.matrix);
      if (Math.min(widthOf(square), heightOf(square)) > 4) picture(square);
    },
    shadingFill: () => picture(pen.clip),
    clip: () => (clipping = true),
    eoClip: () => (clipping = true),
    constructPath(how: number, [steps]: [Float32Array | null], bounds: number[] | null) {
      if (steps && bounds && how !== OPS.endPath) paint(pathShape(pen, how, steps, bounds, order));
      if (steps && bounds && clipping) {
        const seeThrough = pen.seeThrough || !formOf(steps).rectangle;
        set({ clip: overlap(pen.clip, boxOf(bounds, pen.matrix)), seeThrough });
      }
      clipping = false;
    },
    setGState(entries: [string, unknown][]) {
      const { ca, BM, SMask } = Object.fromEntries(entries);
      if (typeof ca === 'number') set({ alpha: ca });
      if (pen.alpha < 1 || SMask || (BM && BM !== 'source-over')) set({ seeThrough: true });
    },
    setFillRGBColor: (colour: string) => set({ colour }),
    setFillColorN: () => set({ colour: undefined }),
    setFont(id: string, size: number) {
      const { fontMatrix, name = '' }: Font = source.commonObjs.has(id) ? source.commonObjs.get(id) : {};
      set({
        font: {
          size,
          known: !!fontMatrix,
          unit: fontMatrix?.[0] ?? 0.001,
          dingbats: /wingdings/i.test(name) ? name : undefined,
        },
      });
    },
    setCharSpacing: (charSpacing: number) => set({ charSpacing }),
    setWordSpacing: (wordSpacing: number) => set({ wordSpacing }),
    setHScale: (percent: number) => set({ stretch: percent / 100 }),
    setLeading: (leading: number) => set({ leading }),
    setTextRise: (rise: number) => set({ rise }),
    setTextRenderingMode: (mode: number) => set({ mode }),
    beginText: () => startLine(IDENTITY),
    setTextMatrix: startLine,
    moveText: (x: number, y: number) => startLine(moved(pen.line, x, y)),
    setLeadingMoveText: (x: number, y: number) => set({ leading: -y }) && startLine(moved(pen.line, x, y)),
    nextLine: () => startLine(moved(pen.line, 0, -pen.leading)),
    showText(shown: Shown[]) {
      drawing.lostText ||= shown.length === 0 && !pen.font.known;
      write(pen, shown, order, layers.includes(false) ? [] : drawing.glyphs);
    },
  };
  for (const [at, code] of fnArray.entries()) {
    order = at;
    operators[NAMES.get(code) ?? '']?.(...((argsArray[at] ?? []) as never[]));
  }
  return drawing;
}
