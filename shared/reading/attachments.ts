import type { Contents } from './contents.ts';
import { Unreadable } from './documents/unreadable.ts';
import { formatOf } from './formats.ts';
import type { Page, ShownImage } from './html.ts';
import type { Attachment, Letter } from './letter.ts';
import { LIMITS, pastLimit } from './limits.ts';
import { isHtmlPage } from './sniff.ts';
import { decodeText } from './text.ts';

type Document = { text: string; scannedPages?: number };

const MAIL_READERS: Record<string, (bytes: Uint8Array) => Promise<Letter>> = {
  eml: async (bytes) => (await import('./eml.ts')).readEml(bytes),
};

const readSheet = async (bytes: Uint8Array): Promise<Document> =>
  (await import('./documents/sheet.ts')).readSheet(bytes);
const DOCUMENT_READERS: Record<string, (bytes: Uint8Array) => Promise<Document>> = {
  pdf: async (bytes) => (await import('./documents/pdf.ts')).readPdf(bytes),
  docx: async (bytes) => (await import('./documents/docx.ts')).readDocx(bytes),
  xlsx: readSheet,
  xlsm: readSheet,
  xls: readSheet,
  ods: readSheet,
};

const IMAGES = new Set(['png', 'apng', 'jpg', 'gif', 'webp', 'tif', 'bmp', 'heic', 'avif', 'svg', 'ico']);
const HOLDS_NO_ORDER = /\.p7s$|^signature\.asc$|^OpenPGP_\w+\.asc$|^oledata\.mso$/i;
const NEVER_TEXT = /\.(?:pdf|docx|zip|msg|png|jpe?g|gif|tiff?|p7m|pgp|gpg)$/i;

/** Where a file stands in its message. */
interface Place {
  contents: Contents;
  depth: number;
  /** The date of the attached mail that it came with. */
  writtenAt?: string;
}

/** The mail in a file, if it is one. */
export async function letterIn(bytes: Uint8Array, format?: string): Promise<Letter | undefined> {
  const reader = MAIL_READERS[format ?? ''];
  return reader && parsing(() => reader(bytes));
}

/** The body as a person sees it: the HTML where there is any, since the plain copy may say something else. */
export async function pageOf({ text = '', html }: Pick<Letter, 'text' | 'html'>): Promise<Page> {
  if (!html) return { text, images: [], hidesText: false };
  const page = await parsing(async () => (await import('./html.ts')).readHtml(html));
  return page.text || page.hidesText ? page : { ...page, text };
}

export async function readAttachments(attachments: Attachment[], images: ShownImage[], place: Place): Promise<void> {
  const { contents } = place;
  const shown = new Map(images.map((image) => [image.source, image]));
  const files = [
    ...attachments.map((file) => ({ file, image: shown.get(`cid:${file.contentId}`) })),
    ...[...shown.values()].flatMap((image) => embeddedIn(image).map((file) => ({ file, image }))),
  ];
  for (const { file, image } of files) {
    const name = file.name?.replace(/\s+/g, ' ').trim().slice(-255) || 'unnamed';
    if (!contents.admitFile(name)) return;
    if (file.name) contents.files.push(name);
    if (HOLDS_NO_ORDER.test(name)) continue;
    await contents.attempt(name, async () => {
      const opened = await file.open();
      await (opened instanceof Uint8Array ? readFile(opened, name, place, image) : readLetter(opened, name, place));
    });
  }
}

/** A screenshot that a webmail pasted into the HTML itself. */
function embeddedIn({ source }: ShownImage): Attachment[] {
  const prefix = /^data:[^,]*;base64,/.exec(source)?.[0];
  return prefix ? [{ open: async () => Buffer.from(source.slice(prefix.length), 'base64') }] : [];
}

async function readFile(bytes: Uint8Array, name: string, place: Place, shown?: ShownImage): Promise<void> {
  const { contents, writtenAt } = place;
  const partName = `attachment:${name}`;
  contents.countBytes(bytes.length);
  if (bytes.length === 0 && name !== 'unnamed') throw new Unreadable('it is empty');
  const format = (await parsing(() => formatOf(bytes))) ?? '';
  const letter = await letterIn(bytes, format);
  const readDocument = DOCUMENT_READERS[format];

  if (letter) await readLetter(letter, name, place);
  else if (format === 'txt') await readLetter(await parsing(() => textFileOf(bytes, name)), name, place);
  else if (readDocument) {
    const { text, scannedPages } = await parsing(() => readDocument(bytes));
    if (!text.trim() && !scannedPages) throw new Unreadable('it holds no text');
    contents.addPart({ name: partName, text, ...(writtenAt && { writtenAt }) });
    const scanName = text.trim() ? `${partName} (scan)` : partName;
    if (scannedPages) contents.addPicture({ name: scanName, format: 'pdf', pages: scannedPages, bytes });
  } else if (IMAGES.has(format)) {
    const picture = await parsing(async () => (await import('./images.ts')).pictureOf(bytes, name, shown));
    if (picture) contents.addPicture({ name: partName, ...picture });
  } else if (format !== 'vcf') {
    throw new Unreadable(
      format ? `${format.toUpperCase()} files cannot be read` : 'it is encrypted, damaged or of an unknown format',
    );
  }
}

/** Reads an attached mail, an archive (files only) or a text file (a body only). */
async function readLetter(letter: Letter, name: string, outer: Place): Promise<void> {
  const { contents } = outer;
  if (letter.attachments.length > 0 && outer.depth >= LIMITS.nesting) {
    throw new Unreadable(pastLimit(LIMITS.nesting, 'mails and archives inside one another'));
  }
  const writtenAt = letter.date ?? outer.writtenAt;
  const { text: body, images } = await pageOf(letter);
  const headers = Object.entries({ From: letter.from, Date: letter.date, Subject: letter.subject });
  const head = headers.flatMap(([label, value]) => (value ? `${label}: ${value}\n` : [])).join('');
  contents.addPart({
    name: `attachment:${name}`,
    text: head ? `${head}\n${body}` : body,
    ...(writtenAt && { writtenAt }),
  });
  await readAttachments(letter.attachments, images, { contents, depth: outer.depth + 1, writtenAt });
}

async function textFileOf(bytes: Uint8Array, name: string): Promise<Letter> {
  if (NEVER_TEXT.test(name)) throw new Unreadable('it is damaged or encrypted');
  const text = await decodeText(bytes);
  if (isHtmlPage(text) || /\.html?$/i.test(name)) return { html: text, attachments: [] };
  if (/\.xlsx$/i.test(name) && !/[\t;,]/.test(text)) throw new Unreadable('it is damaged');
  const isTable = /\.(?:csv|tsv|xlsx?)$/i.test(name) && text.length <= LIMITS.characters * 2;
  return { text: isTable ? (await import('./csv.ts')).csvToText(text) : text, attachments: [] };
}

/** A parser's own error may quote the file, so it goes no further. */
async function parsing<T>(parse: () => Promise<T>): Promise<T> {
  try {
    return await parse();
  } catch (error) {
    throw error instanceof Unreadable ? error : new Unreadable('it is damaged');
  }
}
