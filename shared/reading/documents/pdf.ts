import { extractText } from 'unpdf';
import type { DocumentText } from './document.ts';
import { refuseAbove } from './limits.ts';
import { parsing } from './unreadable.ts';

export function readPdf(bytes: Uint8Array): Promise<DocumentText> {
  return parsing('PDF', async () => {
    const { text, totalPages } = await extractText(new Uint8Array(bytes));
    refuseAbove('pages', totalPages);
    const scannedPages = text.filter((page) => !page.trim()).length;
    return { text: text.join('\n\n').trim(), ...(scannedPages > 0 && { scannedPages }) };
  });
}
