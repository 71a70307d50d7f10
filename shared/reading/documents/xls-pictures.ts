// biome-ignore-all lint/suspicious/noControlCharactersInRegex: the records are binary
import { isDecoration } from './decoration.ts';
import { CELL, TOP_ROWS } from './office-pictures.ts';
import { all, type BiffRecord, RECORD } from './xls-records.ts';

/** A shape's picture number, and after it the cells that it is anchored to. */
const PLACED = /\x04\x41(..)\0\0.{0,2000}?\0\0\x10\xf0\x12\0\0\0(.{18})/gs;

/** Every stored picture. Only a PNG or a JPEG is stored as a file. */
export function storedIn(globals: BiffRecord[]): Buffer[] {
  const store = Buffer.concat(all(globals, RECORD.pictures));
  const stored: Buffer[] = [];
  for (let at = 0; at + 8 <= store.length; ) {
    const end = at + 8 + ((store.readUInt8(at) & 0xf) === 0xf ? 0 : store.readUInt32LE(at + 4));
    const entry = store.subarray(at, end);
    if (entry.readUInt16LE(2) === 0xf007)
      stored.push(
        entry.subarray(Math.max(entry.toString('latin1', 0, 400).search(/\x89PNG|\xff\xd8\xff[\xdb-\xee]/), 0)),
      );
    at = end;
  }
  return stored;
}

export function largePictures(sheet: BiffRecord[], hasText: boolean): number[] {
  return [...Buffer.concat(all(sheet, RECORD.shapes)).toString('latin1').matchAll(PLACED)].flatMap(
    ([, number = '', cells = '']) => {
      const anchor = Buffer.from(cells, 'latin1');
      const [left = 0, top = 0, right = 0, bottom = 0] = [2, 6, 10, 14].map((at) => anchor.readUInt16LE(at));
      const size = { width: (right - left + 1) * CELL.width, height: (bottom - top) * CELL.height };
      return isDecoration({ ...size, atEdge: hasText && top < TOP_ROWS })
        ? []
        : Buffer.from(number, 'latin1').readUInt16LE(0);
    },
  );
}
