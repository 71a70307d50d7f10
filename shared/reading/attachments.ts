import type { Contents } from './contents.ts';
import type { DocumentText, EmbeddedFile } from './documents/document.ts';
import { parsing, Unreadable } from './documents/unreadable.ts';
import { formatOf } from './formats.ts';
import type { ShownImage } from './html.ts';
import type { Attachment, Letter } from './letter.ts';
import { LIMITS, TOO_DEEP, TOO_MUCH_TEXT } from './limits.ts';
import { DOCUMENT_READERS, letterIn, pageOf, textIn } from './readers.ts';
import { isHtmlPage } from './sniff.ts';

const IMAGES = new Set(['png', 'apng', 'jpg', 'gif', 'webp', 'tif', 'bmp', 'heic', 'avif', 'svg', 'ico']);
/** These hold the body and files of the mail that carries them. */
const WRAPPER = /^(?:winmail\.dat|smime\.p7m)$/i;
const HOLDS_NO_ORDER = /\.(?:p7s|joboptions)$|^signature\.asc$|^OpenPGP_\w+\.asc$|^oledata\.mso$/i;
const NEVER_TEXT = /\.(?:pdf|docx|zip|msg|png|jpe?g|gif|tiff?|p7m|pgp|gpg)$/i;

type File = { bytes: Uint8Array; format: string };
type Opened = File | Letter;

/** Where a file stands in its message. */
interface Place {
  contents: Contents;
  depth: number;
  /** The date of the attached mail that it came with. */
  writtenAt?: string;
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
    let opened: Opened | undefined;
    await contents.attempt(name, async () => {
      if (HOLDS_NO_ORDER.test(name)) return;
      opened = await open(file, contents);
      if ('bytes' in opened) await readFile(opened, name, place, image);
      else await readLetter(opened, name, place);
    });
    // An attached mail is opened, not listed.
    if (file.name && !isMail(opened, name)) contents.files.push(name);
  }
}

/** A screenshot that a webmail pasted into the HTML itself. */
function embeddedIn({ source }: ShownImage): Attachment[] {
  const prefix = /^data:[^,]*;base64,/.exec(source)?.[0];
  return prefix ? [{ open: async () => Buffer.from(source.slice(prefix.length), 'base64') }] : [];
}

async function open(file: Attachment, contents: Contents): Promise<Opened> {
  if (file.size) contents.countBytes(file.size);
  const bytes = await file.open();
  if (!(bytes instanceof Uint8Array)) return bytes;
  if (!file.size) contents.countBytes(bytes.length);
  if (bytes.length === 0 && file.name) throw new Unreadable('it is empty');
  return { bytes, format: (await parsing('known format', () => formatOf(bytes))) ?? '' };
}

function isMail(opened: Opened | undefined, name: string): boolean {
  return opened !== undefined && !WRAPPER.test(name) && (!('format' in opened) || /^(?:eml|msg)$/.test(opened.format));
}

async function readFile({ bytes, format }: File, name: string, place: Place, shown?: ShownImage): Promise<void> {
  const letter = await letterIn(bytes, format);
  const readDocument = DOCUMENT_READERS[format];

  if (letter) await readLetter(letter, name, place);
  else if (format === 'txt') await readLetter(await parsing('text', () => textFileOf(bytes, name)), name, place);
  else if (readDocument) await addDocument(await readDocument(bytes), { name, bytes }, place);
  else if (IMAGES.has(format)) {
    const { pictureOf } = await import('./images.ts');
    const picture = await parsing('image', () => pictureOf(bytes, name, shown));
    if (picture) place.contents.addPicture({ name: `attachment:${name}`, ...picture });
  } else if (format !== 'vcf') {
    throw new Unreadable(
      format ? `${format.toUpperCase()} files cannot be read` : 'it is encrypted, damaged or of an unknown format',
    );
  }
}

async function addDocument(document: DocumentText, { name, bytes }: EmbeddedFile, place: Place): Promise<void> {
  const { text, scannedPages, embedded = [] } = document;
  const { contents, writtenAt, depth } = place;
  const partName = `attachment:${name}`;
  const before = contents.count;
  contents.addPart({ name: partName, text, ...(writtenAt && { writtenAt }) });
  const scanName = text.trim() ? `${partName} (scan)` : partName;
  if (scannedPages) contents.addPicture({ name: scanName, format: 'pdf', pages: scannedPages, bytes });
  if (embedded.length > 0 && depth >= LIMITS.nesting) throw new Unreadable(TOO_DEEP);
  const files = embedded.map((file) => ({ name: `${name}/${file.name}`, open: async () => file.bytes }));
  await readAttachments(files, [], { ...place, depth: depth + 1 });
  if (contents.count === before) throw new Unreadable('it holds no text');
}

/** Reads an attached mail, an archive (files only) or a text file (a body only). */
async function readLetter(letter: Letter, name: string, outer: Place): Promise<void> {
  const { contents } = outer;
  if (letter.attachments.length > 0 && outer.depth >= LIMITS.nesting) throw new Unreadable(TOO_DEEP);
  const isWrapper = WRAPPER.test(name);
  const writtenAt = (isWrapper ? undefined : letter.date) ?? outer.writtenAt;
  const { text: body, images } = await pageOf(letter);
  const headers = isWrapper ? [] : Object.entries({ From: letter.from, Date: letter.date, Subject: letter.subject });
  const head = headers.flatMap(([label, value]) => (value ? `${label}: ${value}\n` : [])).join('');
  const part = { name: `attachment:${name}`, text: head ? `${head}\n${body}` : body, ...(writtenAt && { writtenAt }) };
  if (isWrapper && outer.depth === 0) contents.addBodyCopy(part);
  else contents.addPart(part);
  await readAttachments(letter.attachments, images, { contents, depth: outer.depth + 1, writtenAt });
}

async function textFileOf(bytes: Uint8Array, name: string): Promise<Letter> {
  if (NEVER_TEXT.test(name)) throw new Unreadable('it is damaged or encrypted');
  const text = await textIn(bytes);
  if (isHtmlPage(text) || /\.html?$/i.test(name)) return { html: text, attachments: [] };
  if (/\.xlsx$/i.test(name) && !/[\t;,]/.test(text)) throw new Unreadable('it is damaged');
  const isTable = /\.(?:csv|tsv|xlsx?)$/i.test(name);
  // Padding aside, a longer table cannot fit.
  if (isTable && text.length > LIMITS.characters * 4) throw new Unreadable(TOO_MUCH_TEXT);
  return { text: isTable ? (await import('./csv.ts')).csvToText(text) : text, attachments: [] };
}
