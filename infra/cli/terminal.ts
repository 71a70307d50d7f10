/** One line without the control characters by which a sender's text could drive a terminal or reorder a row. */
export function plain(text: string): string {
  return text.replace(/[\p{Cc}\p{Bidi_Control}\s]+/gu, ' ').trim();
}

export const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;

/** JSON in which those characters are escaped, the ones that JSON.stringify lets through included. */
export function jsonLine(value: unknown): string {
  return JSON.stringify(value).replace(/[\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu, escaped);
}

/** Progress and warnings go to standard error, so that standard output holds data alone. */
export function note(text: string): void {
  process.stderr.write(`${plain(text)}\n`);
}

const MAX_CELL = 44;
const WIDE = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{Emoji_Presentation}]/gu;

const widthOf = (text: string): number => [...text.replace(/\p{Mn}/gu, '').replace(WIDE, '..')].length;

function shortened(text: string): string {
  const characters = [...text];
  return characters.length > MAX_CELL ? `${characters.slice(0, MAX_CELL - 1).join('')}…` : text;
}

/** Aligned columns. A long cell is cut short, except in the last column. */
export function table(rows: string[][]): string {
  const cells = rows.map((row) => row.map(plain).map((cell, at) => (at < row.length - 1 ? shortened(cell) : cell)));
  const widths = (cells[0] ?? []).map((_, at) =>
    cells.reduce((most, row) => Math.max(most, widthOf(row[at] ?? '')), 0),
  );
  const padded = (cell: string, at: number) => cell + ' '.repeat((widths[at] ?? 0) - widthOf(cell));
  return cells.map((row) => row.map(padded).join('  ').trimEnd()).join('\n');
}
