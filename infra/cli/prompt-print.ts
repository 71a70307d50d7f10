/** Keeps line breaks and tabs, and shows the other control characters as escapes, so that no text drives the terminal. */
export function printLines(lines: string[]): void {
  const escaped = (character: string) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  console.log(lines.join('\n').replace(/(?![\n\t])[\p{Cc}\p{Bidi_Control}]/gu, escaped));
}
