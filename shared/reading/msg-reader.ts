import * as library from '@kenjiuno/msgreader/lib/MsgReader.js';
import { Unreadable } from './documents/unreadable.ts';

export type Reader = library.default;

// Node hands over a CommonJS module's default export one level deeper than a bundler may.
const MsgReader: typeof library.default = Reflect.get(library.default, 'default') ?? library.default;

/** The library follows a damaged file's links in circles until memory ends, so it gets only as many steps as fit the file. */
export function readerOf(bytes: Uint8Array, ansiEncoding?: string): Reader {
  const msg = new MsgReader(new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength));
  msg.parserConfig = { ansiEncoding };
  let steps = bytes.length / 16;
  const step = <T>(value: T): T => {
    if (--steps < 0) throw new Unreadable('it is damaged');
    return value;
  };
  const container = Reflect.get(msg, 'reader');
  const { getNextBlockInner, convertProperty } = container;
  container.getNextBlockInner = (...place: unknown[]): number => step(getNextBlockInner.apply(container, place));
  container.convertProperty = (offset: number): object => {
    const entry = convertProperty.call(container, offset);
    const { nextProperty } = entry;
    return Object.defineProperty(entry, 'nextProperty', { get: () => step(nextProperty) });
  };
  return msg;
}
