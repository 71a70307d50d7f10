import { parse } from 'csv-parse/sync';
import { refuseAbove } from './documents/limits.ts';

/** A comma comes last and so loses a tie, as it also stands in "2,5". */
const SEPARATORS = ['\t', ';', '|', ','];
const SAMPLE_ROWS = 50;

/** The rows as a spreadsheet numbers them, empty ones included. Throws on an unclosed quote. */
export function rowsOf(csv: string, delimiter: string): string[][] {
  const options = { delimiter, record_delimiter: ['\r\n', '\n', '\r'], relax_column_count: true, relax_quotes: true };
  return parse(csv, { ...options, ltrim: true }).map((row) => row.map((cell) => cell.trim()));
}

/** With tabs between the cells, "12,800" can no longer be taken for one number. */
export function csvToText(csv: string): string {
  const lines = csv.split(/[\r\n]+/).filter((line) => /[^\s,;|]/.test(line) && !/^"?sep=."?$/i.test(line));
  refuseAbove('rows', lines.length);
  const text = lines.join('\n');
  return rowsOf(text, separatorOf(text))
    .map((row) =>
      row
        .map((cell) => cell.replace(/[\t\r\n]+/g, '; '))
        .join('\t')
        .trimEnd(),
    )
    .filter(Boolean)
    .join('\n');
}

/** The one that stands in the most lines. */
function separatorOf(text: string): string {
  const lines = text.replace(/"[^"]*"/g, '').split(/[\r\n]+/, SAMPLE_ROWS);
  const counts = SEPARATORS.map((separator) => lines.filter((line) => line.includes(separator)).length);
  return SEPARATORS[counts.indexOf(Math.max(...counts))] ?? ',';
}
