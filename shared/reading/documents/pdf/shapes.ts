import { OPS } from 'unpdf/pdfjs';
import { type Box, boxOf, overlap, type Pen } from './pen.ts';

export interface Shape extends Box {
  kind: 'picture' | 'stroke' | 'fill';
  /** Only of an opaque, filled rectangle: what stands under it cannot be seen. */
  colour?: string;
  /** Has a line that is neither level nor upright, as a tick or a cross does. */
  slanted?: boolean;
  filled: boolean;
  order: number;
}

/** How many numbers follow each step of a path: move, line, cubic curve, quadratic curve, close. */
const OPERANDS = [2, 2, 6, 4, 0];
const STROKES = new Set([OPS.stroke, OPS.closeStroke, OPS.fillStroke, OPS.eoFillStroke, OPS.closeFillStroke]);

export const widthOf = (box: Box): number => box.right - box.left;
export const heightOf = (box: Box): number => box.bottom - box.top;

export function formOf(steps: ArrayLike<number>): { slanted: boolean; rectangle: boolean } {
  let [x, y, slanted, curved, count] = [0, 0, false, false, 0];
  for (let at = 0; at < steps.length; count++) {
    const step = steps[at] ?? 0;
    at += 1 + (OPERANDS[step] ?? 0);
    if (step === 4) continue;
    const [toX = 0, toY = 0] = [steps[at - 2], steps[at - 1]];
    const [wide, high] = [Math.abs(toX - x), Math.abs(toY - y)];
    slanted ||= step === 1 && Math.min(wide, high) > Math.max(wide, high) * 0.2;
    curved ||= step > 1;
    [x, y] = [toX, toY];
  }
  return { slanted, rectangle: !slanted && !curved && count <= 6 };
}

export function pathShape(pen: Pen, paint: number, steps: ArrayLike<number>, bounds: number[], order: number): Shape {
  const { slanted, rectangle } = formOf(steps);
  const kind = STROKES.has(paint) ? 'stroke' : 'fill';
  const upright = pen.matrix[0] * pen.matrix[1] === 0;
  const opaque = kind === 'fill' && rectangle && upright && !pen.seeThrough;
  const filled = paint !== OPS.stroke && paint !== OPS.closeStroke;
  const box = overlap(boxOf(bounds, pen.matrix), pen.clip);
  return { ...box, kind, slanted, filled, order, colour: opaque ? pen.colour : undefined };
}
