import type { PDFPageProxy } from 'unpdf/pdfjs';
import { isDecoration, STAMP } from '../decoration.ts';
import type { EmbeddedFile } from '../document.ts';
import { type Drawing, drawingOf, type View } from './drawing.ts';
import { type Line, linesOf, type Span } from './geometry.ts';
import type { Sheet } from './margins.ts';
import { type Annotation, embeddedOf, holdsValue, valuesOf, withCheckBoxes } from './marks.ts';
import { type Box, type Glyph, holds } from './pen.ts';
import { heightOf, type Shape, widthOf } from './shapes.ts';
import { byHeight, visibleGlyphs } from './visible.ts';
import { wordsOf } from './words.ts';

export interface Page extends Sheet {
  /** Text that runs in another direction than the rest: a watermark, or a note along the edge. */
  turned: Line[][];
  scanned: boolean;
  pinned: EmbeddedFile[];
}

/** The share of a page's height, at its top and at its foot, that a letterhead may take. */
const LETTERHEAD = 0.2;
/** A picture with more characters on it is their background. */
const CAPTION = 60;
const NO_CHARACTERS = /[\p{Cc}\p{Co}\uFFFD]/gu;

const areaOf = (box: Box): number => Math.max(widthOf(box), 0) * Math.max(heightOf(box), 0);

/** A screenshot or a scan between the page's text. Some printers cut a picture into strips. */
function hasLargePicture(page: Box, pictures: Shape[], printed: Glyph[]): boolean {
  const whole: Box[] = [];
  for (const picture of pictures) {
    const last = whole.at(-1);
    const touches = last && Math.min(Math.abs(last.bottom - picture.top), Math.abs(last.top - picture.bottom)) < 1;
    if (!touches || Math.abs(last.left - picture.left) > 1) whole.push({ ...picture });
    else Object.assign(last, { top: Math.min(last.top, picture.top), bottom: Math.max(last.bottom, picture.bottom) });
  }
  return whole.some((box) => {
    const atEdge = box.bottom < page.bottom * LETTERHEAD || box.top > page.bottom * (1 - LETTERHEAD);
    if (isDecoration({ width: widthOf(box), height: heightOf(box), atEdge })) return false;
    const written = printed.filter((glyph) => holds(box, glyph)).length;
    // A few words on a bar are a heading.
    return written < (heightOf(box) < 60 ? 1 : CAPTION);
  });
}

/** Only a look at the page tells what it says: it is a picture, its letters are curves, or its fonts name no characters. */
function isScan({ page, shapes, lostText }: Drawing, glyphs: Glyph[]): boolean {
  const printed = glyphs.filter((glyph) => !/^\s*$/.test(glyph.text));
  const nameless = printed.filter((glyph) => glyph.text.search(NO_CHARACTERS) >= 0).length;
  if (lostText || nameless > Math.max(printed.length * 0.15, 10)) return true;
  const pictures = shapes.filter((shape) => shape.kind === 'picture');
  const covered = pictures.reduce((sum, shape) => sum + areaOf(shape), 0) / areaOf(page);
  if (printed.length === 0) return covered > 0.02 || shapes.length > 20;
  return (printed.length < STAMP && covered > 0.25) || hasLargePicture(page, pictures, printed);
}

/** By direction of writing, the commonest first. */
function directions(glyphs: Glyph[]): Glyph[][] {
  const angles = [...new Set(glyphs.map((glyph) => glyph.angle))];
  return angles.map((angle) => glyphs.filter((glyph) => glyph.angle === angle)).sort((a, b) => b.length - a.length);
}

const legible = (words: Span[]): Span[] =>
  words.map((word) => ({ ...word, text: word.text.replace(NO_CHARACTERS, '') })).filter((word) => word.text);

export async function readPage(source: PDFPageProxy, showsLayer: View['showsLayer']): Promise<Page> {
  const annotations: Annotation[] = await source.getAnnotations();
  const skipped = new Set(annotations.filter(holdsValue).map((each) => each.id));
  let rotation = source.rotate;
  let drawing = await drawingOf(source, { rotation, skipped, showsLayer });
  const angle = directions(drawing.glyphs)[0]?.[0]?.angle ?? 0;
  if (angle > 0 && angle % 90 === 0) {
    rotation = (rotation + 360 - angle) % 360;
    drawing = await drawingOf(source, { rotation, skipped, showsLayer });
  }
  source.cleanup();

  const glyphs = visibleGlyphs(drawing);
  const [upright, turned] = [glyphs.filter((glyph) => !glyph.angle), glyphs.filter((glyph) => glyph.angle)];
  const words = legible(wordsOf(upright, byHeight(drawing.shapes)));
  const values = valuesOf(annotations, source.getViewport({ scale: 1, rotation }), words);
  return {
    lines: linesOf(withCheckBoxes([...words, ...values], drawing.shapes)),
    height: drawing.page.bottom,
    turned: directions(turned).map((each) => linesOf(legible(wordsOf(each, () => [])))),
    scanned: isScan(drawing, glyphs),
    pinned: annotations.flatMap(({ file }) => (file ? embeddedOf(file) : [])),
  };
}
