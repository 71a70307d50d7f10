import { isUtf8 } from 'node:buffer';
import { bufferOf, headOf, isMeantAsJson } from './sniff.ts';

/** A text file, which does not say how it is encoded. */
export async function decodeText(bytes: Uint8Array): Promise<string> {
  if (isUtf8(bytes))
    return bufferOf(bytes)
      .toString()
      .replace(/^\ufeff/, '');
  const [{ detect }, { legacyHookDecode }] = await Promise.all([
    import('chardet'),
    import('@exodus/bytes/encoding.js'),
  ]);
  return legacyHookDecode(bytes, detect(bytes.subarray(0, 65_536)) ?? undefined);
}

/** The text of a file that is meant as JSON. */
export async function jsonTextOf(bytes: Uint8Array): Promise<string | undefined> {
  const opensLikeJson = /^[\s\0\xef\xbb\xbf\xff\xfe]*[[{]/.test(headOf(bytes, 256));
  const text = opensLikeJson ? await decodeText(bytes) : '';
  return isMeantAsJson(text) ? text : undefined;
}
