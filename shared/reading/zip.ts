import { buffer } from 'node:stream/consumers';
import { type Entry, fromBufferPromise, getFileNameLowLevel, type ZipFile } from 'yauzl';
import { PASSWORD_PROTECTED, parsing, Unreadable } from './documents/unreadable.ts';
import type { Attachment, Letter } from './letter.ts';
import { LIMITS, pastLimit, TOO_MUCH_UNPACKED } from './limits.ts';
import { bufferOf } from './sniff.ts';

const NOT_A_DOCUMENT = /\/$|(?:^|\/)(?:__MACOSX\/|\.DS_Store$|Thumbs\.db$|desktop\.ini$|~\$)/i;

/** Sizes are judged before anything is unpacked, and the library stops an entry that outgrows its declared size. */
export async function readZip(bytes: Uint8Array): Promise<Letter> {
  // Left to decode the names, the library refuses a whole archive for one absolute path. We write no file.
  const zip = await fromBufferPromise(bufferOf(bytes), { decodeStrings: false });
  // A Mac adds a hidden twin of each file.
  if (zip.entryCount > LIMITS.files * 3) throw new Unreadable(pastLimit(LIMITS.files, 'files in a message'));
  const entries: Entry[] = [];
  for await (const entry of zip.eachEntry()) if (!NOT_A_DOCUMENT.test(nameOf(entry))) entries.push(entry);
  if (entries.length === 0) throw new Unreadable('it is empty');
  if (entries.reduce((sum, entry) => sum + entry.uncompressedSize, 0) > LIMITS.unpackedBytes) {
    throw new Unreadable(TOO_MUCH_UNPACKED);
  }
  return { attachments: entries.map((entry) => attachmentOf(zip, entry)) };
}

function nameOf({ generalPurposeBitFlag, fileNameRaw, extraFields }: Entry): string {
  return getFileNameLowLevel(generalPurposeBitFlag, fileNameRaw, extraFields, false);
}

function attachmentOf(zip: ZipFile, entry: Entry): Attachment {
  return {
    name: nameOf(entry),
    size: entry.uncompressedSize,
    async open() {
      if (entry.isEncrypted()) throw new Unreadable(PASSWORD_PROTECTED);
      return parsing('ZIP archive', async () => buffer(await zip.openReadStreamPromise(entry)));
    },
  };
}
