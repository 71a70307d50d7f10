import { fold, plain, wordsOf } from '../fold.ts';
import type { StatedDay } from '../stated.ts';
import { says } from './cues.ts';
import { named, nearDays } from './day-names.ts';
import type { Inquiry } from './inquiry.ts';
import { findPhrase } from './phrases.ts';
import type { Span } from './source.ts';

export const numbersOf = (words = ''): number[] => (plain(words).match(/\d+/g) ?? []).map(Number);

/** Whether a text names a weekday, today or tomorrow. */
export function namesDay(text: string, languages: readonly string[]): boolean {
  const isDay = (word: string) =>
    named(word, 'weekday', languages) !== undefined || languages.flatMap(nearDays).includes(word);
  return wordsOf(text).some((word) => word.length > 4 && isDay(word));
}

function agreesOnWeekday({ words = '', weekday }: StatedDay, languages: readonly string[]): boolean {
  if (weekday === undefined) return true;
  const list = wordsOf(words);
  const names = list.filter((word) => word.length > 3 || list.length === 1);
  const weekdays = names.flatMap((word) => named(word, 'weekday', languages) ?? []);
  return weekdays.length === 0 || weekdays.includes(weekday);
}

function agreesOnDays(words: string, count: number, languages: readonly string[]): boolean {
  const near = languages.flatMap((language) => nearDays(language).map((name, days) => ({ name, days })));
  const found = near.filter(({ name }) => fold(words).includes(name));
  // "Übermorgen" holds "morgen", and "esta mañana" is today.
  const whole = found.filter(({ name }) => !found.some((other) => other.name !== name && other.name.includes(name)));
  return (
    whole.some(({ days }) => days === count) || !whole.some(({ name }) => count > 0 || fold(words).startsWith(name))
  );
}

/**
 * Where a day's words stand, if the model's reading is what they say as far as locale data can tell.
 * `weeks` are those that the message names: "Thursday" may be in the week that is given for all stops.
 */
export function findDayWords(
  stated: StatedDay,
  weeks: readonly number[],
  { source, languages, spelled }: Inquiry,
): Span[] {
  const { words = '', shift = '' } = stated;
  const count = Number(/\d*$/.exec(shift)?.[0]);
  if (!agreesOnWeekday(stated, languages)) return [];
  const hits = findPhrase(source, words, []);
  if (/^W\d/.test(shift)) {
    const numbers = [
      ...(numbersOf(words).length > 0 ? numbersOf(words) : weeks),
      ...spelled.map(([, digits]) => Number(digits)),
    ];
    return numbers.includes(count) ? hits : [];
  }
  if (shift.startsWith('prev') && says(words, count === 0 ? 'nextDay' : 'sameDay')) return [];
  if (!shift.startsWith('+')) return hits;
  // The "mañana" in "pasado mañana" is not tomorrow.
  const longer = languages.flatMap(nearDays).filter((name) => name !== fold(words) && name.endsWith(fold(words)));
  const isWhole = (hit: Span) =>
    !longer.some((name) => fold(source.before(hit, 24) + source.slice(hit)).endsWith(name));
  return agreesOnDays(words, count, languages) ? hits.filter(isWhole) : [];
}
