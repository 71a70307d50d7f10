import { type Unzipped, unzipSync, zipSync } from 'fflate';
import { refuseAbove } from './limits.ts';

const MB = 1024 * 1024;
const PICTURES_AND_OBJECTS = /(^|\/)(media|Pictures|embeddings|fonts|Thumbnails)\//;

export function isZip(bytes: Uint8Array): boolean {
  return bytes[0] === 0x50 && bytes[1] === 0x4b;
}

/** The parts of an office file that can hold text. None grows past the size that it declares. */
export function unpack(bytes: Uint8Array): Unzipped {
  let total = 0;
  return unzipSync(bytes, {
    filter: ({ name, size, originalSize }) => {
      if (PICTURES_AND_OBJECTS.test(name)) return false;
      total += Math.max(size, originalSize);
      refuseAbove('MB when unpacked', total / MB);
      return true;
    },
  });
}

/** The spreadsheet library inflates without a limit, so it gets an archive with nothing to inflate. */
export function repack(parts: Unzipped): Uint8Array {
  return zipSync(parts, { level: 0 });
}
