import { CFB, utils, write } from '@e965/xlsx';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';

export function workbook(rows, { bookType = 'xlsx', sheet = {}, more = {}, book: settings = {} } = {}) {
  const book = utils.book_new(Object.assign(utils.aoa_to_sheet(rows), sheet), 'Loads');
  for (const [name, cells] of Object.entries(more)) utils.book_append_sheet(book, utils.aoa_to_sheet(cells), name);
  return write(Object.assign(book, settings), { bookType, type: 'buffer', cellStyles: true });
}

/** An archive with more files. A function edits the file of that name. */
export function patched(bytes, edits) {
  const files = unzipSync(bytes);
  for (const [name, edit] of Object.entries(edits)) {
    files[name] = typeof edit === 'function' ? strToU8(edit(strFromU8(files[name]))) : Buffer.from(edit);
  }
  return zipSync(files);
}

export const words = (...values) => Buffer.from(Uint16Array.from(values).buffer);
export const record = (type, ...data) => Buffer.concat([words(type, Buffer.concat(data).length), ...data]);

/** An XLS file of one sheet, from the records of the workbook and of the sheet. */
export function xls(globals, cells) {
  const start = (kind) => record(0x809, words(0x600, kind, 0, 0, 0, 0, 0, 0));
  const head = (at) =>
    Buffer.concat([start(5), ...globals, record(0x85, words(at, 0, 0, 1), Buffer.from('A')), record(0xa)]);
  const container = CFB.utils.cfb_new();
  CFB.utils.cfb_add(container, '/Workbook', Buffer.concat([head(head(0).length), start(0x10), ...cells, record(0xa)]));
  return CFB.write(container, { type: 'buffer' });
}
