import { type CellObject, read, type WorkSheet } from '@e965/xlsx';
import type { DocumentText } from './document.ts';
import { refuseAbove } from './limits.ts';
import { isZip, repack, unpack } from './office-zip.ts';
import { cellText } from './sheet-cell.ts';
import { withoutUnseen } from './sheet-unseen.ts';
import { parsing } from './unreadable.ts';

/** The visible cells that hold something, by row and column. A sheet's own size is often a million empty rows. */
type Rows = Map<number, Map<number, string>>;

function visibleRows(sheet: WorkSheet, date1904: boolean): Rows {
  const rows: Rows = new Map();
  const data: CellObject[][] = sheet['!data'] ?? [];
  data.forEach((cells, row) => {
    if (sheet['!rows']?.[row]?.hidden) return;
    const texts = new Map<number, string>();
    cells.forEach((cell, column) => {
      const text = sheet['!cols']?.[column]?.hidden ? '' : cellText(cell, date1904);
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

function workbookText(bytes: Uint8Array): string {
  const data = isZip(bytes) ? repack(withoutUnseen(unpack(bytes))) : bytes;
  // Without `cellStyles`, the library does not say which rows and columns are hidden.
  const book = read(data, { dense: true, raw: true, cellNF: true, cellStyles: true, cellHTML: false, cellText: false });
  const sheets = book.SheetNames.flatMap((name, index) => {
    const sheet = book.Sheets[name];
    if (!sheet || book.Workbook?.Sheets?.[index]?.Hidden) return [];
    const rows = visibleRows(sheet, book.Workbook?.WBProps?.date1904 ?? false);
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

/** XLSX, XLS or ODS. */
export async function readSheet(bytes: Uint8Array): Promise<DocumentText> {
  return { text: await parsing('spreadsheet', () => workbookText(bytes)) };
}
