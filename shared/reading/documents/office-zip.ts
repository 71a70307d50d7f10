import { posix } from 'node:path';
import { type Unzipped, unzipSync, zipSync } from 'fflate';
import type { DocumentText } from './document.ts';
import { refuseAbove } from './limits.ts';
import { elementsIn, rootOf } from './xml.ts';

const MB = 1024 * 1024;
const PICTURES_AND_OBJECTS = /(^|\/)(media|Pictures|embeddings|fonts|Thumbnails)\//;

export function isZip(bytes: Uint8Array): boolean {
  return bytes[0] === 0x50 && bytes[1] === 0x4b;
}

/** The parts of an office file, by default those that can hold text. None grows past the size that it declares. */
export function unpack(
  bytes: Uint8Array,
  wanted = (name: string): boolean => !PICTURES_AND_OBJECTS.test(name),
): Unzipped {
  let total = 0;
  return unzipSync(bytes, {
    filter: ({ name, size, originalSize }) => {
      if (!wanted(name)) return false;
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

/** The paths of the parts that one part refers to, by their ids. */
export function linksOf(parts: Unzipped, path: string): Map<string | undefined, string> {
  const { dir, base } = posix.parse(path);
  const links = elementsIn(rootOf(parts[`${dir}/_rels/${base}.rels`]));
  return new Map(links.map(({ attribs: { Id, Target = '' } }) => [Id, posix.resolve('/', dir, Target).slice(1)]));
}

/** A picture that is only linked is not in the file, so it comes out empty and is reported as unread. */
export function embeddedAt(bytes: Uint8Array, paths: string[]): Pick<DocumentText, 'embedded'> {
  if (paths.length === 0) return {};
  const wanted = new Set(paths);
  const files = unpack(bytes, (name) => wanted.has(name));
  return {
    embedded: [...wanted].map((path) => ({ name: posix.basename(path), bytes: files[path] ?? new Uint8Array() })),
  };
}
