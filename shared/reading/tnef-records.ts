import { Unreadable } from './documents/unreadable.ts';
import { bufferOf } from './sniff.ts';

/** Values by their id, as MS-OXTNEF and MS-OXPROPS number them. The two ranges that we use do not overlap. */
export type Fields = Map<number, { bytes: Buffer; type?: number }>;

const HEADER_BYTES = 6;
const MESSAGE_LEVEL = 1;
const NEXT_ATTACHMENT = 0x9002;
const PROPERTY_LISTS = [0x9003, 0x9005];
const NAMED = 0x8000;
const MULTIPLE = 0x1000;
const WITH_LENGTH = [0x0d, 0x1e, 0x1f, 0x102];
const WIDTHS: Record<number, number> = { 5: 8, 6: 8, 7: 8, 20: 8, 64: 8, 72: 16 };

/** The fields of a winmail.dat's message, and those of each of its files. */
export function recordsOf(bytes: Uint8Array): { message: Fields; files: Fields[] } {
  const message: Fields = new Map();
  const files: Fields[] = [];
  const input = new Cursor(bufferOf(bytes).subarray(HEADER_BYTES));
  // Some servers add a line break at the end.
  while (input.rest.length > 4) {
    const level = input.take(1).readUInt8();
    const id = input.number() & 0xffff;
    const value = input.take(input.number(), 2);
    if (id === NEXT_ATTACHMENT) files.push(new Map());
    const fields = (level !== MESSAGE_LEVEL && files.at(-1)) || message;
    if (PROPERTY_LISTS.includes(id)) readProperties(new Cursor(value), fields);
    else fields.set(id, { bytes: value });
  }
  return { message, files };
}

function readProperties(input: Cursor, fields: Fields): void {
  for (let left = input.number(); left > 0; left--) {
    const tag = input.number();
    const [id, type] = [tag >>> 16, tag & 0xfff];
    if (id >= NAMED) {
      input.take(16);
      if (input.number() === 0) input.number();
      else input.sized();
    }
    const hasLength = WITH_LENGTH.includes(type);
    for (let values = hasLength || tag & MULTIPLE ? input.number() : 1; values > 0; values--) {
      const bytes = hasLength ? input.sized() : input.take(WIDTHS[type] ?? 4);
      if (id < NAMED) fields.set(id, { bytes, type });
    }
  }
}

class Cursor {
  rest: Buffer;

  constructor(bytes: Buffer) {
    this.rest = bytes;
  }

  take(length: number, padding = 0): Buffer {
    if (length > this.rest.length) throw new Unreadable('it is cut short');
    const taken = this.rest.subarray(0, length);
    this.rest = this.rest.subarray(length + padding);
    return taken;
  }

  number(): number {
    return this.take(4).readUInt32LE();
  }

  sized(): Buffer {
    const length = this.number();
    return this.take(length, -length & 3);
  }
}
