import { CFB } from '@e965/xlsx';
import { bufferOf } from '../sniff.ts';
import type { EmbeddedFile } from './document.ts';
import { refuseAbove } from './limits.ts';
import { Unreadable } from './unreadable.ts';
import { largePictures, storedIn } from './xls-pictures.ts';
import { all, type BiffRecord, RECORD, streamsIn } from './xls-records.ts';

/** The records that hold one cell. */
const CELLS = [RECORD.formula, 0xfd, 0x203, 0x204, 0x205, 0x27e];
const WHITE = [1, 9];
export interface Xls {
  /** By the sheet's index, as `row column`. */
  unseen: Set<string>[];
  pictures(hasText: boolean): EmbeddedFile[];
}

function* cellsIn(sheet: BiffRecord[]): Generator<[row: number, column: number, format: number]> {
  for (const { type, data } of sheet) {
    const count = type === RECORD.numbers ? (data.length - 6) / 6 : Number(CELLS.includes(type));
    for (let at = 0; at < count; at++)
      yield [data.readUInt16LE(0), data.readUInt16LE(2) + at, data.readUInt16LE(4 + at * 6)];
  }
}

function unseenIn(sheet: BiffRecord[], globals: BiffRecord[]): Set<string> {
  const fonts = all(globals, RECORD.font);
  const isOnPaper = all(sheet, RECORD.condition).length === 0;
  const hides = all(globals, RECORD.format).map((format) => {
    const index = format.readUInt16LE(0);
    // There is no font number 4.
    const font = fonts[index > 4 ? index - 1 : index];
    if (!font || format.length < 20) return false;
    const [colour, pattern] = [font.readUInt16LE(4), format.readUInt32LE(14) >>> 26];
    const blends =
      pattern === 0
        ? isOnPaper && WHITE.includes(colour)
        : pattern === 1 && colour === (format.readUInt16LE(18) & 0x7f);
    return blends || font.readUInt16LE(0) < 40 || (font.readUInt16LE(2) & 8) > 0;
  });
  return new Set([...cellsIn(sheet)].flatMap(([row, column, format]) => (hides[format] ? `${row} ${column}` : [])));
}

function filledRows(sheet: BiffRecord[]): number {
  const rows = new Set<number>();
  // A formula may give an empty text.
  for (const [row] of cellsIn(sheet.filter(({ type }) => type !== RECORD.formula))) rows.add(row);
  for (const row of all(sheet, RECORD.row)) if (row.readUInt8(12) & 0x20) rows.delete(row.readUInt16LE(0));
  return rows.size;
}

/** Nothing for the other formats that are saved as `.xls`. */
export function inspectXls(bytes: Uint8Array): Xls | undefined {
  const container = bytes[0] === 0xd0 && CFB.read(bufferOf(bytes), { type: 'buffer' });
  const book = container && CFB.find(container, '/Workbook');
  if (!book) return undefined;
  if (
    container.FullPaths.some((path: string) =>
      /\/MBD\w+\/(?:CONTENTS|Package|WordDocument|Workbook|.Ole10Native)$/.test(path),
    )
  ) {
    throw new Unreadable('it holds another document as an object, which cannot be read');
  }
  const { globals, sheets } = streamsIn(Buffer.from(book.content));
  refuseAbove(
    'rows',
    sheets.reduce((sum, sheet) => sum + filledRows(sheet), 0),
  );
  return {
    unseen: sheets.map((sheet) => unseenIn(sheet, globals)),
    pictures(hasText) {
      const stored = storedIn(globals);
      const numbers = new Set(sheets.flatMap((sheet) => largePictures(sheet, hasText)));
      return [...numbers].map((number) => ({ name: `image${number}`, bytes: stored[number - 1] ?? new Uint8Array() }));
    },
  };
}
