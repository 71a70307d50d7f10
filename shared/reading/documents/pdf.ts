import { getDocumentProxy } from 'unpdf';
import type { PDFDocumentProxy } from 'unpdf/pdfjs';
import type { DocumentText } from './document.ts';
import { refuseAbove } from './limits.ts';
import { textOf } from './pdf/layout.ts';
import { flowsOf } from './pdf/margins.ts';
import { type AttachedFile, embeddedOf } from './pdf/marks.ts';
import { type Page, readPage } from './pdf/page.ts';
import { checkStreams } from './pdf/streams.ts';
import { parsing, Unreadable } from './unreadable.ts';

// pdf.js hands its fonts over with this method, which Node 20 lacks, and without it ends each page at its first word.
(ArrayBuffer.prototype as { transferToFixedLength?: unknown }).transferToFixedLength ??= function (
  this: ArrayBuffer,
  length: number,
) {
  return this.slice(0, length);
};

/** Both kinds show only a cover page to anything but Adobe's reader. */
async function refuseWrappers(pdf: PDFDocumentProxy, files: AttachedFile[]): Promise<void> {
  const info = (await pdf.getMetadata()).info as Record<string, unknown>;
  if (info.IsCollectionPresent && files.length === 0)
    throw new Unreadable('it is a PDF portfolio, which cannot be read');
  if (info.IsXFAPresent && !info.IsAcroFormPresent) throw new Unreadable('it is an XFA form, which cannot be read');
}

async function documentText(pdf: PDFDocumentProxy): Promise<DocumentText> {
  refuseAbove('pages', pdf.numPages);
  const files: AttachedFile[] = Object.values((await pdf.getAttachments()) ?? {});
  await refuseWrappers(pdf, files);
  const layers = await pdf.getOptionalContentConfig();
  const pages: Page[] = [];
  let characters = 0;
  for (let number = 1; number <= pdf.numPages; number++) {
    const page = await readPage(await pdf.getPage(number), (layer) => layers.isVisible(layer));
    for (const line of page.lines) for (const span of line.spans) characters += span.text.length;
    refuseAbove('characters', characters);
    pages.push(page);
  }
  const turned = new Set(pages.flatMap((page) => page.turned.map((lines) => textOf(lines))));
  const text = [...flowsOf(pages).map((lines) => textOf(lines)), ...turned].filter(Boolean).join('\n\n');
  const scannedPages = pages.filter((page) => page.scanned).length;
  const embedded = [...files.map(embeddedOf), ...pages.flatMap((page) => page.pinned)];
  return { text, ...(scannedPages > 0 && { scannedPages }), ...(embedded.length > 0 && { embedded }) };
}

export function readPdf(bytes: Uint8Array): Promise<DocumentText> {
  return parsing('PDF', async () => {
    checkStreams(bytes);
    // pdf.js empties the array that it is given. No image is small enough to be decoded.
    const pdf = await getDocumentProxy(new Uint8Array(bytes), { verbosity: 0, maxImageSize: 0 });
    return documentText(pdf).finally(() => pdf.destroy());
  });
}
