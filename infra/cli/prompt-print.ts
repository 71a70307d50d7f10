import { escaped } from './terminal.ts';

/** Keeps line breaks and tabs, and shows the other control characters as escapes, so that no text drives the terminal. */
export function printLines(lines: string[]): void {
  console.log(lines.join('\n').replace(/(?![\n\t])[\p{Cc}\p{Bidi_Control}]/gu, escaped));
}
