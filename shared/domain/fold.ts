const PLAIN: Record<string, string> = { ß: 'ss', ł: 'l', đ: 'd', ø: 'o', ı: 'i', æ: 'ae', œ: 'oe', ς: 'σ', ة: 'ه' };
const DIGIT = /\p{Nd}/u;

/** Unicode keeps each script's ten digits in a row, from zero. */
export function digitValue(digit: string): number {
  const code = digit.codePointAt(0) ?? 0;
  let zero = code;
  while (DIGIT.test(String.fromCodePoint(zero - 1))) zero--;
  return (code - zero) % 10;
}

/** Only the letters and digits of a text, in lower case, without accents, and with every digit a Latin one. */
export function fold(text: string): string {
  if (/^[ -~]*$/.test(text)) return text.toLowerCase().replace(/[^a-z0-9]/g, '');
  return text
    .replace(/[ºª™]/g, '')
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[^\p{L}\p{Nd}]/gu, '')
    .replace(/[^a-z0-9]/gu, (other) => (DIGIT.test(other) ? String(digitValue(other)) : (PLAIN[other] ?? other)));
}

export function wordsOf(text: string): string[] {
  return text
    .split(/[^\p{L}\p{M}\p{Nd}]+/u)
    .map(fold)
    .filter(Boolean);
}

/** The same text at the same offsets, with Latin digits and one kind of dash, space and apostrophe. */
export function plain(text: string): string {
  return text.replace(/[^\0-\x7f\p{L}]|[Ａ-ｚ]/gu, (sign) => {
    if (sign.length > 1) return sign;
    if (DIGIT.test(sign)) return String(digitValue(sign));
    if (/[\p{Pd}−÷]/u.test(sign)) return '-';
    if (/\p{Zs}/u.test(sign)) return ' ';
    if (/[’‘]/.test(sign)) return "'";
    if (/[！-～]/.test(sign)) return sign.normalize('NFKC');
    return { '٫': '.', '٬': ',' }[sign] ?? sign;
  });
}
