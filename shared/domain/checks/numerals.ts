import { plain } from '../fold.ts';
import type { Source, Span } from './source.ts';
import type { Spelled } from './spelled.ts';

export type Unit = 'kg' | 't' | 'lb' | 'ldm' | 'pallet' | 'money' | 'degrees' | 'length' | 'other';

/** A number in the text, under one reading. */
export interface Numeral extends Span {
  value: number;
  /** Of a symbol that stands directly beside it. */
  unit?: Unit;
  /** This reading takes "1.200" for a decimal, which no weight in kilograms and no price is. */
  isThousandths?: boolean;
  isSpelled?: boolean;
}

const SYMBOLS: Record<Unit, string> = {
  kg: 'kgs?|kilo\\p{L}*|кг',
  t: 't|to(?= ?[,.;)\\n\\t])|tonn?\\p{L}{0,5}|т',
  lb: 'lbs?|pounds',
  ldm: 'ldm|lm',
  pallet: '(?:(?:eur?o?|ep|industr\\p{L}*|chep)[ -]?)?(?:pal\\p{L}*|plts?)|ep|epal|skids?|пал\\p{L}*',
  money: '[€$£](?!\\s?\\d)|(?:eur|euros?|usd|gbp|chf|pln|cad(?!\\.)|aud|czk|sek)(?![ -]?(?:pal|plt))',
  degrees: '[°℃℉]\\p{L}?|º ?c|f(?![.\\d])',
  length: 'cm|mm',
  other: '%|km|m3|m³|cbm',
};
const UNITS = Object.keys(SYMBOLS) as Unit[];
const UNIT_AFTER = new RegExp(
  `^(?:[,.]-)? ?(?:x )?(?:${Object.values(SYMBOLS)
    .map((symbol) => `(${symbol})`)
    .join('|')})(?![a-zà-žа-я])`,
  'iu',
);
const MONEY_BEFORE = /(?:[€$£]|(?<![\d,.-] ?)\b(?:EUR|USD|GBP|CHF|PLN|CAD|AUD)) ?$/;
/** Digits with their separators. A time is none. */
const DIGITS = /(?<!\d|\d:(?!\d{3}))\d{1,15}(?:[.,']\d{1,15}){0,8}(?!\d|:\d\d(?!\d))/g;
const SPACED = /(?<![\d.,:])(?=(\d{1,3}(?: \d{3}){1,3}(?:[.,]\d{1,3})?)(?!\d))/g;

/** "1.200" is 1200 or 1.2, "1,234.50" only one thing, and "12.01.2027" no number. */
export function readingsOf(digits: string): Pick<Numeral, 'value' | 'isThousandths'>[] {
  const isGrouped = (text: string) => /^(?:\d+|[1-9]\d{0,2}([.,' ])\d{3}(?:\1\d{3})*)$/.test(text);
  const bare = (text: string) => text.replace(/\D/g, '');
  const [, whole, point = '', fraction] = /^(.+)([.,'])(\d+)$/.exec(digits) ?? [];
  const asWhole = isGrouped(digits) ? [{ value: Number(bare(digits)) }] : [];
  if (!whole || !isGrouped(whole) || whole.includes(point)) return asWhole;
  return [...asWhole, { value: Number(`${bare(whole)}.${fraction}`), isThousandths: asWhole.length > 0 }];
}

export function unitOf(source: Source, span: Span): Unit | undefined {
  const match = UNIT_AFTER.exec(source.after(span, 24));
  if (match) return UNITS[match.findIndex((group, i) => i > 0 && group !== undefined) - 1];
  return MONEY_BEFORE.test(source.before(span, 7)) ? 'money' : undefined;
}

function spelledNumerals(source: Source, spelled: Spelled): Numeral[] {
  return spelled.flatMap(([words, reading]) => {
    const value = Number.parseFloat(reading);
    // Digits among the words must be digits of the reading.
    const [digits = ''] = /\d+/.exec(plain(words)) ?? [];
    const isHonest = /\p{L}/u.test(words) && String(Math.abs(value)).startsWith(digits) && !/^\d+[:-]/.test(reading);
    return isHonest ? source.find(words).map((span) => ({ ...span, value, isSpelled: true })) : [];
  });
}

/** Every reading of every number, in the order of the text. */
export function numeralsIn(source: Source, spelled: Spelled): Numeral[] {
  const numerals = spelledNumerals(source, spelled);
  const add = (start: number, digits: string) => {
    const end = start + digits.length;
    const unit = unitOf(source, { start, end });
    const readings = readingsOf(digits);
    for (const { value, isThousandths } of readings) numerals.push({ start, end, value, unit, isThousandths });
    if (readings[0] && /^k\b/i.test(source.text.slice(end, end + 2))) {
      numerals.push({ start, end: end + 1, value: Math.round(readings[0].value * 1000) });
    }
    return readings.length > 0;
  };
  for (const { 0: digits, index } of source.text.matchAll(DIGITS)) {
    if (add(index, digits) || !digits.includes(',')) continue;
    // A list with no spaces, as in a line of CSV.
    for (const piece of digits.matchAll(/[^,]+/g)) add(index + piece.index, piece[0]);
  }
  for (const { 1: digits = '', index } of source.text.matchAll(SPACED)) add(index, digits);
  return numerals.sort((a, b) => a.start - b.start);
}
