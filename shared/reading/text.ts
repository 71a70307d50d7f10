import { isUtf8 } from 'node:buffer';
import { Unreadable } from './documents/unreadable.ts';
import { headOf, isMeantAsJson } from './sniff.ts';

/** What Notepad and spreadsheets save in. */
const ENCODINGS = 'utf-8 utf-8-sig utf-16 cp1250 cp1251 cp1252 cp1253 cp1254 cp1257 gb18030'.split(' ');

/** A text file, which does not say how it is encoded. */
export async function decodeText(bytes: Uint8Array): Promise<string> {
  // The detector is large. UTF-16 can pass for UTF-8, but has zero bytes.
  if (isUtf8(bytes) && !bytes.includes(0)) return new TextDecoder().decode(bytes);
  const { chardet } = await import('jschardet');
  const { legacyHookDecode } = await import('@exodus/bytes/encoding.js');
  const { encoding } = chardet.detect(bytes, { includeEncodings: ENCODINGS, maxBytes: bytes.length + 1 });
  return legacyHookDecode(bytes, encoding ?? undefined);
}

/** The text of a file that is meant as JSON. Throws `Unreadable` unless it is Unicode, as JSON must be. */
export async function jsonTextOf(bytes: Uint8Array): Promise<string | undefined> {
  if (!isMeantAsJson(headOf(bytes, 1024).replace(/^[\xef\xbb\xbf\xfe\xff]+|\0/g, ''))) return undefined;
  const { getBOMEncoding, TextDecoder } = await import('@exodus/bytes/encoding-lite.js');
  try {
    return new TextDecoder(getBOMEncoding(bytes) ?? 'utf-8', { fatal: true }).decode(bytes);
  } catch {
    throw new Unreadable('it is JSON, but not saved as UTF-8');
  }
}
