import { parse } from 'csv-parse/sync';

const SEPARATORS = ['\t', ';', ',', '|'];
const SAMPLE_ROWS = 50;

/** The rows of a CSV, a row for each line, whichever separator the spreadsheet wrote. Throws on an unclosed quote. */
export function rowsOf(csv: string): string[][] {
  const [hint = '', declared] = /^"?sep=(.)"?\r?\n/i.exec(csv) ?? [];
  const text = csv.slice(hint.length);
  return split(text, declared ?? separatorOf(text));
}

/** The separator that gives the most rows of one width. A comma loses a tie, as it also stands in "2,5". */
function separatorOf(text: string): string {
  const lines = text.replace(/"[^"]*"/g, '').split(/[\r\n]+/, SAMPLE_ROWS);
  const scores = SEPARATORS.map((separator) => {
    const widths = lines.map((line) => line.split(separator).length).filter((width) => width > 1);
    return Math.max(0, ...widths.map((width) => widths.filter((other) => other === width).length));
  });
  const best = Math.max(...scores);
  return (
    SEPARATORS[scores.findIndex((score) => score > 1 && score * 2 > best)] ?? SEPARATORS[scores.indexOf(best)] ?? ','
  );
}

function split(text: string, delimiter: string): string[][] {
  const options = { delimiter, record_delimiter: ['\r\n', '\n', '\r'], relax_column_count: true, relax_quotes: true };
  return parse(text, { ...options, ltrim: true }).map((row) => row.map((cell) => cell.trim()));
}

/** With tabs between the cells, "12,800" can no longer be taken for one number. */
export function csvToText(csv: string): string {
  const lines = rowsOf(csv).map((row) => row.map((cell) => cell.replace(/[\t\r\n]+/g, '; ')).join('\t'));
  return lines
    .map((line) => line.trimEnd())
    .filter(Boolean)
    .join('\n');
}
