import type { DocumentText } from './documents/document.ts';
import { parsing, Unreadable } from './documents/unreadable.ts';
import type { Page } from './html.ts';
import type { Letter } from './letter.ts';
import { LIMITS, pastBytes } from './limits.ts';
import { decodeText } from './text.ts';

type Reader<T> = (bytes: Uint8Array) => Promise<T>;

// Each parser is imported here, when its format arrives.
const LETTER_READERS: Record<string, Reader<Letter>> = {
  eml: async (bytes) => (await import('./eml.ts')).readEml(bytes),
  msg: async (bytes) => (await import('./msg.ts')).readMsg(bytes),
  tnef: async (bytes) => (await import('./tnef.ts')).readTnef(bytes),
  p7m: async (bytes) => (await import('./smime.ts')).readSigned(bytes),
  zip: async (bytes) => (await import('./zip.ts')).readZip(bytes),
  rtf: async (bytes) => (await import('./rtf.ts')).readRtf(bytes),
};

const readSheet: Reader<DocumentText> = async (bytes) => (await import('./documents/sheet.ts')).readSheet(bytes);

export const DOCUMENT_READERS: Record<string, Reader<DocumentText>> = {
  pdf: async (bytes) => (await import('./documents/pdf.ts')).readPdf(bytes),
  docx: async (bytes) => (await import('./documents/docx.ts')).readDocx(bytes),
  xlsx: readSheet,
  xlsm: readSheet,
  xls: readSheet,
  ods: readSheet,
};

/** The body and the files in a mail or an archive. Nothing for any other format. */
export async function letterIn(bytes: Uint8Array, format = ''): Promise<Letter | undefined> {
  const reader = LETTER_READERS[format];
  return reader && parsing(`${format.toUpperCase()} file`, () => reader(bytes));
}

export async function textIn(bytes: Uint8Array): Promise<string> {
  if (bytes.length > LIMITS.textFileBytes) throw new Unreadable(pastBytes(LIMITS.textFileBytes, 'for a text file'));
  return decodeText(bytes);
}

/** The body as a person sees it: the HTML where there is any, since the plain copy may say something else. */
export async function pageOf({ text = '', html }: Pick<Letter, 'text' | 'html'>): Promise<Page> {
  if (!html) return { text, images: [], hidesText: false };
  const { readHtml } = await import('./html.ts');
  const page = await parsing('HTML', () => readHtml(html));
  return page.text || page.hidesText ? page : { ...page, text };
}
