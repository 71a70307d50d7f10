import { decompressRTF } from '@kenjiuno/decompressrtf';
import iconv, { type Encoding } from 'iconv-lite';
import { Unreadable } from './documents/unreadable.ts';
import type { Letter } from './letter.ts';
import { pastBytes } from './limits.ts';
import { readRtf } from './rtf.ts';
import { bufferOf } from './sniff.ts';

const MAX_PACKED_BYTES = 2_000_000;

/** The forms in which Outlook keeps a body, in a .msg and in a winmail.dat alike. */
interface Bodies {
  text?: string;
  html?: string;
  compressedRtf?: Uint8Array;
}

/** The richest form, since the plain one shows struck-out text and loses tables. */
export async function bodyOf({ text, html, compressedRtf }: Bodies): Promise<Pick<Letter, 'text' | 'html'>> {
  if (html || !compressedRtf) return { text, html };
  const packed = bufferOf(compressedRtf);
  // The library believes the length that the file declares.
  if (packed.readUInt32LE(0) > packed.length) throw new Unreadable('it is cut short');
  if (packed.length > MAX_PACKED_BYTES) throw new Unreadable(pastBytes(MAX_PACKED_BYTES, 'for a rich-text body'));
  const rich = await readRtf(Buffer.from(decompressRTF([...packed])));
  return { text: rich.text || text, html: rich.html };
}

export function decodePage(bytes: Uint8Array, codePage: number): string {
  return iconv.decode(bufferOf(bytes), encodingOf(codePage) as Encoding).replaceAll('\0', '');
}

/** Outlook keeps ISO-2022-JP mail in code page 932. */
export function encodingOf(codePage: number): string {
  const named: Record<number, string> = {
    1200: 'utf16le',
    65001: 'utf8',
    20127: 'cp1252',
    50220: 'cp932',
    51932: 'eucjp',
    51949: 'cp949',
    54936: 'gb18030',
  };
  return named[codePage] ?? `cp${codePage}`;
}
