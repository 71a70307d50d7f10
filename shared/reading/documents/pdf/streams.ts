import { constants, inflateRawSync, inflateSync } from 'node:zlib';
import { bufferOf } from '../../sniff.ts';
import { DOCUMENT_LIMITS, refuseAbove } from '../limits.ts';
import { DAMAGED_PAGE, Unreadable } from '../unreadable.ts';

const MB = 1024 * 1024;
const DEFLATED = /\/Filter\s*\[?\s*(\/ASCII85Decode\s*)?\/FlateDecode/;
const OTHER_FILTER =
  /\/(?:LZW|RunLength|ASCIIHex|DCT|Brotli)Decode|\/(?:Fl|A85|Crypt)\b|\/Filter\s*(?:\d|\[?\s*\/ASCII85Decode\s*(?:\]|\/Length|$))/;
/** Data that needs a filter. Without one it would be a blank page. */
const PACKED = /^x[\x9c\xda]|~>\s{0,2}$/;
/** Images, fonts, colour profiles, metadata and attached files. */
const NOT_A_PAGE = /\/Subtype\s*\/(?!Form)|\/Length1|\/Alternate|\/EmbeddedFile|\/Params/;
/** How a writer ends that flushes its data and never closes it. */
const FLUSHED = /\0\0\xff\xff\s*$/;

function fromAscii85(text: string): Buffer {
  const digits = text.replace(/~>[\s\S]*|\s/g, '').replaceAll('z', '!!!!!');
  const bytes = Buffer.alloc(Math.ceil(digits.length / 5) * 4);
  for (let at = 0; at < digits.length; at += 5) {
    const group = [...digits.slice(at, at + 5).padEnd(5, 'u')];
    bytes.writeUInt32BE(group.reduce((sum, digit) => sum * 85 + digit.charCodeAt(0) - 33, 0) >>> 0, (at / 5) * 4);
  }
  return bytes.subarray(0, Math.floor((digits.length * 4) / 5));
}

function unpackedSize(data: Buffer): number {
  const maxOutputLength = DOCUMENT_LIMITS['MB when unpacked'] * MB;
  try {
    const { length } = inflateSync(data, { maxOutputLength, finishFlush: constants.Z_SYNC_FLUSH });
    // Only this fails where the data is cut short. It lets a missing checksum pass, which some writers leave out.
    if (!FLUSHED.test(data.subarray(-8).toString('latin1'))) inflateRawSync(data.subarray(2));
    return length;
  } catch (error) {
    if (error instanceof RangeError) return Infinity;
    throw new Unreadable(DAMAGED_PAGE);
  }
}

/** pdf.js ignores checksums, and shows as much of a damaged page as it can. Encrypted streams cannot be checked. */
export function checkStreams(bytes: Uint8Array): void {
  const file = bufferOf(bytes).toString('latin1');
  if (/\/Encrypt[\s<]/.test(file)) return;
  let total = 0;
  for (const piece of file.split('endstream').slice(0, -1)) {
    const start = />>\s*stream(?:\r\n|\n|\r)/.exec(piece);
    if (!start) continue;
    const dictionary = piece.slice(Math.max(piece.lastIndexOf('obj', start.index), 0), start.index);
    const filter = DEFLATED.exec(dictionary);
    const text = piece.slice(start.index + start[0].length);
    if (NOT_A_PAGE.test(dictionary) || text.startsWith('%PDF') || !text.trim()) continue;
    if (!filter && PACKED.test(text) && !OTHER_FILTER.test(dictionary)) throw new Unreadable(DAMAGED_PAGE);
    if (!filter) continue;
    total += unpackedSize(filter[1] ? fromAscii85(text) : Buffer.from(text, 'latin1'));
    refuseAbove('MB when unpacked', total / MB);
  }
}
