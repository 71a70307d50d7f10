import { type CellObject, read, type WorkSheet } from '@e965/xlsx';
import { strFromU8, strToU8 } from 'fflate';
import { STAMP } from './decoration.ts';
import type { DocumentText } from './document.ts';
import { refuseAbove } from './limits.ts';
import { clearOds, withoutConditions } from './ods.ts';
import { embeddedInOds, embeddedInXlsx } from './office-pictures.ts';
import { embeddedAt, isZip, repack, unpack } from './office-zip.ts';
import { cellText } from './sheet-cell.ts';
import { parsing } from './unreadable.ts';
import { inspectXls } from './xls.ts';
import { clearXlsx } from './xlsx.ts';

/** The visible cells that hold something, by row and column. A sheet's own size is often a million empty rows. */
type Rows = Map<number, Map<number, string>>;

function visibleRows(sheet: WorkSheet, date1904: boolean, unseen?: Set<string>): Rows {
  const rows: Rows = new Map();
  const data: CellObject[][] = sheet['!data'] ?? [];
  data.forEach((cells, row) => {
    if (sheet['!rows']?.[row]?.hidden) return;
    const texts = new Map<number, string>();
    cells.forEach((cell, column) => {
      const text = sheet['!cols']?.[column]?.hidden || unseen?.has(`${row} ${column}`) ? '' : cellText(cell, date1904);
      if (text) texts.set(column, text);
    });
    if (texts.size > 0) rows.set(row, texts);
  });
  return rows;
}

function repeatMergedCells(rows: Rows, sheet: WorkSheet): void {
  const lastRow = [...rows.keys()].at(-1) ?? 0;
  for (const { s: start, e: end } of sheet['!merges'] ?? []) {
    const text = rows.get(start.r)?.get(start.c);
    if (!text) continue;
    for (let row = start.r + 1; row <= Math.min(end.r, lastRow); row++) rows.get(row)?.set(start.c, text);
  }
}

function* linesOf(rows: Rows): Generator<string> {
  const used = new Set([...rows.values()].flatMap((cells) => [...cells.keys()]));
  const columns = [...used].sort((a, b) => a - b);
  let previous: number | undefined;
  for (const [row, cells] of rows) {
    const gap = previous !== undefined && row > previous + 1 ? '\n' : '';
    yield gap +
      columns
        .map((column) => cells.get(column) ?? '')
        .join('\t')
        .trimEnd();
    previous = row;
  }
}

function workbookText(data: Uint8Array, unseen: Set<string>[] = []): string {
  // Without `cellStyles`, the library does not say which rows and columns are hidden.
  const book = read(data, { dense: true, raw: true, cellNF: true, cellStyles: true, cellHTML: false, cellText: false });
  const sheets = book.SheetNames.flatMap((name, index) => {
    const sheet = book.Sheets[name];
    if (!sheet || book.Workbook?.Sheets?.[index]?.Hidden) return [];
    const rows = visibleRows(sheet, book.Workbook?.WBProps?.date1904 ?? false, unseen[index]);
    return rows.size > 0 ? [{ name, sheet, rows }] : [];
  });
  refuseAbove(
    'rows',
    sheets.reduce((sum, { rows }) => sum + rows.size, 0),
  );

  let text = '';
  for (const { name, sheet, rows } of sheets) {
    repeatMergedCells(rows, sheet);
    if (sheets.length > 1) text += `\n[${name}]\n`;
    for (const line of linesOf(rows)) {
      text += `${line}\n`;
      refuseAbove('characters', text.length);
    }
  }
  return text.replace(/^\n|\n$/g, '');
}

function readZipped(bytes: Uint8Array): DocumentText {
  const parts = unpack(bytes);
  const xmlOf = (name: string): string => strFromU8(parts[name] ?? new Uint8Array());
  const ods = clearOds(xmlOf('content.xml'), xmlOf('styles.xml'));
  if (ods) {
    parts['content.xml'] = strToU8(withoutConditions(ods));
    parts['styles.xml'] = strToU8(withoutConditions(xmlOf('styles.xml')));
  }
  const sheets = clearXlsx(parts);
  const text = workbookText(repack(parts));
  const hasText = text.length >= STAMP;
  const paths = [...embeddedInOds(ods, hasText), ...sheets.flatMap((sheet) => embeddedInXlsx(parts, sheet, hasText))];
  return { text, ...embeddedAt(bytes, paths) };
}

function readXls(bytes: Uint8Array): DocumentText {
  const xls = inspectXls(bytes);
  const text = workbookText(bytes, xls?.unseen);
  const embedded = xls?.pictures(text.length >= STAMP) ?? [];
  return { text, ...(embedded.length > 0 && { embedded }) };
}

/** XLSX, XLS or ODS. */
export function readSheet(bytes: Uint8Array): Promise<DocumentText> {
  return parsing('spreadsheet', () => (isZip(bytes) ? readZipped(bytes) : readXls(bytes)));
}
