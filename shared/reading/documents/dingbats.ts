const SIGNS = { '☐': 'opqr¨', '☒': 'xýþ', '✓': 'ü', '✗': 'û' };

/** The box or tick that a character code stands for in Wingdings, a font without Unicode. */
export function dingbat(font: string, code: number): string | undefined {
  const character = String.fromCharCode(code & 0xff);
  if (/wingdings ?2/i.test(font)) return { '£': '☐', Q: '☒', R: '☒', S: '☒', T: '☒', P: '✓', O: '✗' }[character];
  if (!/wingdings(?! ?3)/i.test(font)) return undefined;
  return Object.entries(SIGNS).find(([, codes]) => codes.includes(character))?.[0];
}
