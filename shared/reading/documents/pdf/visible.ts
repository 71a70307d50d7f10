import type { Drawing } from './drawing.ts';
import { groups } from './geometry.ts';
import { type Glyph, holds } from './pen.ts';
import { heightOf, type Shape, widthOf } from './shapes.ts';

const SMALLEST_PRINT = 2;
const STRIP = 8;

/** Finds the shapes at a height without looking at all the others. */
export function byHeight(shapes: Shape[]): (y: number) => Shape[] {
  const strips: Shape[][] = [];
  for (const shape of shapes) {
    const last = Math.floor((shape.bottom + 2) / STRIP);
    for (let at = Math.max(Math.floor((shape.top - 2) / STRIP), 0); at <= last; at++) {
      const strip = strips[at] ?? [];
      strip.push(shape);
      strips[at] = strip;
    }
  }
  return (y) => strips[Math.floor(y / STRIP)] ?? [];
}

function alike(a: string, b: string): boolean {
  const channel = (colour: string, at: number): number => Number.parseInt(colour.slice(at, at + 2), 16);
  return [1, 3, 5].every((at) => Math.abs(channel(a, at) - channel(b, at)) <= 12);
}

function isHidden(glyph: Glyph, near: Shape[]): boolean {
  if (glyph.colour === 'none' || !(glyph.size >= SMALLEST_PRINT)) return true;
  const here = near.filter((shape) => shape.filled && heightOf(shape) > glyph.size / 2 && holds(shape, glyph));
  if (here.some((shape) => shape.colour && shape.order > glyph.order)) return true;
  const ground = here.findLast((shape) => shape.order < glyph.order) ?? { colour: '#ffffff' };
  return !!glyph.colour && !!ground.colour && alike(glyph.colour, ground.colour);
}

/** A line that strikes text out ends with that text. A table's line that crosses it runs on. */
function struckOut(glyphs: Glyph[], near: (y: number) => Shape[]): Set<Glyph> {
  const crossed = new Map<Shape, Glyph[]>();
  for (const glyph of glyphs) {
    for (const shape of near(glyph.y)) {
      const through = Math.abs((shape.top + shape.bottom) / 2 - glyph.y) < glyph.size * 0.15;
      if (!through || heightOf(shape) > glyph.size * 0.2 || glyph.x < shape.left || glyph.x > shape.right) continue;
      if (!crossed.get(shape)?.push(glyph)) crossed.set(shape, [glyph]);
    }
  }
  const struck = [...crossed].filter(([shape, row]) => {
    const [run = [], second] = groups(row, (glyph, last) => glyph.left - last.right > glyph.size);
    const [first, last] = [run[0], run.at(-1)] as [Glyph, Glyph];
    return !second && first.angle === 0 && widthOf(shape) < last.right - first.left + first.size;
  });
  return new Set(struck.flatMap(([, row]) => row));
}

/** Without what is off the page, tiny, colourless, of its ground's colour, painted over or struck out. */
export function visibleGlyphs({ page, glyphs, shapes }: Drawing): Glyph[] {
  const near = byHeight(shapes);
  const shown = glyphs.filter((glyph) => holds(page, glyph) && !isHidden(glyph, near(glyph.y)));
  const struck = struckOut(shown, near);
  return shown.filter((glyph) => !struck.has(glyph));
}
