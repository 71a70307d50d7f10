import type { Mail } from '../domain/mail.ts';
import { type Arrival, type Message, type Objects, type S3Ref, s3RefOf } from './arrival.ts';
import { readAttachments } from './attachments.ts';
import { Contents } from './contents.ts';
import { parsing, Unreadable } from './documents/unreadable.ts';
import { formatOf } from './formats.ts';
import type { ShownImage } from './html.ts';
import type { Letter } from './letter.ts';
import { LIMITS, pastBytes } from './limits.ts';
import { EMPTY, messageOf, parseJson } from './message.ts';
import { letterIn, pageOf, textIn } from './readers.ts';
import { hasHtml, isHtmlPage, mailsIn } from './sniff.ts';
import { jsonTextOf } from './text.ts';

type Opened = Letter | { rejected: string };

/** A text file with any other extension is an attachment. */
const BODY_FILE = /\.(?:txt|text|md|eml|html?)$|^[^.]*$/i;
const MAILS = ['eml', 'msg', 'tnef'];

/** Turns a message into text and pictures. It throws only when S3 fails, and gives the same mail every time. */
export async function read(
  arrival: Arrival,
  enqueuedAt: string,
  objects: Objects,
): Promise<Mail | { rejected: string }> {
  const contents = new Contents();
  const letter = await open(arrival, objects, contents);
  if ('rejected' in letter) return letter;

  let images: ShownImage[] = [];
  await contents.attempt('from', () => contents.addPart({ name: 'from', text: letter.from ?? '' }));
  await contents.attempt('subject', () => contents.addPart({ name: 'subject', text: letter.subject ?? '' }));
  await contents.attempt('body', async () => {
    const page = await pageOf(letter);
    images = page.images;
    contents.addPart({ name: 'body', text: page.text });
  });
  await readAttachments(letter.attachments, images, { contents, depth: 0 });

  const { parts, pictures, unread, files } = contents;
  const isEmpty = parts.every(({ name }) => name === 'from') && pictures.length + unread.length + files.length === 0;
  if (isEmpty) return { rejected: EMPTY };
  return {
    id: letter.id,
    receivedAt: letter.date ?? arrival.sentAt ?? enqueuedAt,
    from: letter.from,
    threadKeys: letter.threadKeys ?? [],
    parts,
    pictures,
    unread,
    files,
    failedVerdicts: [...new Set([...(arrival.failedVerdicts ?? []), ...(letter.failedVerdicts ?? [])])],
  };
}

async function open({ content, versions }: Arrival, objects: Objects, contents: Contents): Promise<Opened> {
  if ('message' in content) return letterOf(content.message, objects, versions);
  const name = ('file' in content ? content.file.name : content.object.key)?.split(/[/\\]/).at(-1);
  let opened: Opened = { attachments: [] };
  await contents.attempt(name ?? 'the message', async () => {
    const bytes =
      'file' in content ? Buffer.from(content.file.base64, 'base64') : await fetchObject(content.object, objects);
    if (bytes.length > LIMITS.fileBytes) throw new Unreadable(pastBytes(LIMITS.fileBytes, 'for a file'));
    opened = await openFile(bytes, name, objects);
  });
  return opened;
}

/** A file holds one message. Envelopes and resolutions are not looked for: anyone who can send mail can write a file. */
async function openFile(bytes: Uint8Array, name: string | undefined, objects: Objects): Promise<Opened> {
  if (bytes.length === 0) return { rejected: EMPTY };
  if (mailsIn(bytes).length > 1) return { rejected: 'The file holds several mails. Put each in a file of its own.' };
  const jsonText = (await jsonTextOf(bytes)) ?? (/\.json$/i.test(name ?? '') && (await textIn(bytes)));
  if (jsonText) {
    const parsed = parseJson(jsonText);
    const found = 'rejected' in parsed ? parsed : messageOf(parsed.json);
    return 'rejected' in found ? found : letterOf(found.message, objects);
  }
  const format = (await parsing('known format', () => formatOf(bytes))) ?? '';
  if (format === 'txt' && BODY_FILE.test(name ?? '')) {
    const text = await textIn(bytes);
    return { [isHtmlPage(text) || /\.html?$/i.test(name ?? '') ? 'html' : 'text']: text, attachments: [] };
  }
  const mail = MAILS.includes(format) ? await letterIn(bytes, format) : undefined;
  return mail ?? { attachments: [{ name, open: async () => bytes }] };
}

function letterOf(message: Message, objects: Objects, versions: Arrival['versions'] = {}): Opened {
  const { id, received_at: date, from, subject, body = '', thread_id: thread, attachments = [] } = message;
  return {
    id,
    date,
    from,
    subject,
    // Text with a few tags in it keeps its line breaks.
    ...(hasHtml(body) ? { html: isHtmlPage(body) ? body : `<pre>${body}` } : { text: body }),
    threadKeys: thread ? [thread] : [],
    attachments: attachments.map(({ name, base64, s3 = '' }) => ({
      name: name || s3.split('/').at(-1) || 'attachment',
      async open() {
        if (base64 || (base64 === '' && !s3)) return fromBase64(base64);
        const ref = s3RefOf(s3);
        if (!ref) throw new Unreadable('it has neither "base64" content nor an "s3" address like s3://bucket/key');
        return fetchObject({ ...ref, versionId: versions[s3] }, objects);
      },
    })),
  };
}

function fromBase64(base64: string): Uint8Array {
  const digits = base64.replace(/^data:[^,]*;base64,/, '');
  // Node skips what is not base64, and stops at padding, without a word.
  if (/[^\w\s+/=-]|=\s*[^=\s]/.test(digits)) throw new Unreadable('its "base64" is not valid base64');
  return Buffer.from(digits, 'base64');
}

async function fetchObject(ref: S3Ref, objects: Objects): Promise<Uint8Array> {
  const bytes = await objects.read(ref, LIMITS.fileBytes);
  if ('why' in bytes) throw new Unreadable(bytes.why);
  return bytes;
}
