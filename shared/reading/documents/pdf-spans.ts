import type { PDFPageProxy } from 'unpdf/pdfjs';
import type { Span } from './pdf-geometry.ts';

/** `S P E D I T I O N`, where kerning may have kept two letters together. */
const LETTER_SPACED = /^(?:\p{L}{1,2} )*(?:\p{L} ){2}(?:\p{L}{1,2} )*\p{L}{1,2}[.:,]?$/u;

export async function spansOn(page: PDFPageProxy): Promise<Span[]> {
  const viewport = page.getViewport({ scale: 1 });
  const { items } = await page.getTextContent();
  return items.flatMap((item, order) => {
    if (!('str' in item) || !item.str.trim()) return [];
    const [, , c, d, x, y] = item.transform;
    const [left, baseline] = viewport.convertToViewportPoint(x, y);
    const words = item.str.trim();
    const text = LETTER_SPACED.test(words) ? words.replaceAll(' ', '') : words;
    return { text, left, right: left + item.width, baseline, size: Math.hypot(c, d), order };
  });
}
