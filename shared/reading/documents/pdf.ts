import { getDocumentProxy } from 'unpdf';
import type { DocumentText } from './document.ts';
import { refuseAbove } from './limits.ts';
import { linesOf } from './pdf-geometry.ts';
import { paragraphsOf } from './pdf-layout.ts';
import { type Page, withoutRepeats } from './pdf-margins.ts';
import { spansOn } from './pdf-spans.ts';
import { parsing } from './unreadable.ts';

export function readPdf(bytes: Uint8Array): Promise<DocumentText> {
  return parsing('PDF', async () => {
    const pdf = await getDocumentProxy(new Uint8Array(bytes), { verbosity: 0 });
    refuseAbove('pages', pdf.numPages);
    const pages: Page[] = [];
    for (let number = 1; number <= pdf.numPages; number++) {
      const page = await pdf.getPage(number);
      pages.push({ lines: linesOf(await spansOn(page)), height: page.getViewport({ scale: 1 }).height });
    }
    await pdf.destroy();
    const scannedPages = pages.filter((page) => page.lines.length === 0).length;
    const text = withoutRepeats(pages).flatMap(paragraphsOf).join('\n\n');
    return { text, ...(scannedPages > 0 && { scannedPages }) };
  });
}
