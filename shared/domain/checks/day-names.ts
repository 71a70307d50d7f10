// The names of months, weekdays and near days come from the runtime's own locale data, and only when they are needed.
import { fold } from '../fold.ts';

/** For each month or weekday, its spellings, folded. */
type Names = string[][];

const ENGLISH = {
  month: 'january february march april may june july august september october november december',
  weekday: 'monday tuesday wednesday thursday friday saturday sunday',
};

const known = new Map<string, Names>();

function spelledIn(language: string, unit: 'month' | 'weekday'): Names {
  const english = ENGLISH[unit].split(' ');
  if (language === 'en') return english.map((name) => [name, name.slice(0, 3)]);
  // Beside a day's number a month has the form that it has in a date.
  const formats = (['long', 'short'] as const).map(
    (style) =>
      new Intl.DateTimeFormat(language, { [unit]: style, day: 'numeric', timeZone: 'UTC', calendar: 'gregory' }),
  );
  return english.map((_, i) => {
    const date = unit === 'month' ? Date.UTC(2024, i, 1) : Date.UTC(2024, 0, 1 + i);
    const names = formats.map((format) => format.formatToParts(date).find(({ type }) => type === unit)?.value ?? '');
    return names.map((name) => fold(name.replace(/-feira$/, ''))).filter((name) => /\D/.test(name));
  });
}

function namesOf(language: string, unit: 'month' | 'weekday'): Names {
  const key = `${language} ${unit}`;
  if (!known.has(key)) known.set(key, spelledIn(language, unit));
  return known.get(key) ?? [];
}

/** Whole, cut short ("Sept"), or with another ending ("środę"). */
function isSpelling(word: string, name: string): boolean {
  if (word.length >= 3 && name.startsWith(word)) return true;
  const stem = name.slice(0, name.length > 6 ? -2 : -1);
  return word === name || (name.length > 4 && word.startsWith(stem) && word.length <= name.length + 2);
}

/** Which month or weekday a folded word names, from 0. The first language that knows it decides. */
export function named(word: string, unit: 'month' | 'weekday', languages: readonly string[]): number | undefined {
  if (!word || /^\d/.test(word)) return undefined;
  for (const language of languages) {
    const names = namesOf(language, unit);
    // Without their accents, two may be spelled alike: Slovak "st" and "št".
    const exact = names.flatMap((spellings, i) => (spellings.includes(word) ? [i] : []));
    if (exact.length > 0) return exact.length === 1 ? exact[0] : undefined;
    const close = names.flatMap((spellings, i) => (spellings.some((name) => isSpelling(word, name)) ? [i] : []));
    if (close.length === 1) return close[0];
  }
  return undefined;
}

/** The words for today, tomorrow and the day after. */
export function nearDays(language: string): string[] {
  if (language === 'en') return ['today', 'tomorrow', 'dayaftertomorrow'];
  const key = `${language} near`;
  if (!known.has(key)) {
    const format = new Intl.RelativeTimeFormat(language, { numeric: 'auto' });
    known.set(key, [[0, 1, 2].map((days) => fold(format.format(days, 'day')))]);
  }
  return known.get(key)?.[0] ?? [];
}
