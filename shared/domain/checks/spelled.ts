// The model says how it read each number that is written in words. A reading stands unless the words speak against it.
import { wordsOf } from '../fold.ts';
import { cardinalsIn } from './cardinals.ts';

/** Words that the model read as a number: "a dozen", "12". */
export type Spelled = readonly (readonly [words: string, digits: string])[];

/** No number takes more. */
const MOST_LETTERS = 80;
/** Outside English, "half eight" is half an hour before eight. */
const HALF_TO = ['halb', 'half', 'halv'];

function sumOf(numbers: readonly number[]): number {
  let [thousands, rest] = [0, 0];
  for (const value of numbers) {
    if (value === 1000) [thousands, rest] = [thousands + (rest || 1) * value, 0];
    else rest = value === 100 ? (rest || 1) * value : rest + value;
  }
  return thousands + rest;
}

function fitsNumber(numbers: readonly number[], isAll: boolean, digits: string): boolean {
  // "Nine forty" is 940, and "twelve five" may be 12,500.
  const inRow = numbers.length > 1 && [numbers.join(''), `${numbers.join('')}00`].includes(digits);
  if (isAll) return inRow || sumOf(numbers) === Number(digits);
  // Other words may add to it, as in "two dozen". And "one" may be an article.
  const leading = numbers.map((value) => String(value).replace(/0+$/, '')).filter((head) => head !== '1');
  return new RegExp(leading.join('.*')).test(digits);
}

function fitsClock(numbers: readonly number[], isAll: boolean, isHalfTo: boolean, [hour = 0, minute = 0]: number[]) {
  const mayBeTo = !isAll && minute > 0;
  const hours = isHalfTo ? [hour + 1] : [hour, ...(mayBeTo ? [hour + 1] : [])];
  return numbers.some((value, at) => {
    const others = numbers.filter((_, i) => i !== at);
    const minutes =
      others.length > 0 && [sumOf(others), 60 - sumOf(others), 30 + sumOf(others), 30 - sumOf(others)].filter(Boolean);
    const fitsMinute = minutes ? minutes.slice(0, isAll ? 1 : 4).includes(minute) : minute % (isAll ? 60 : 15) === 0;
    return hours.some((one) => one % 12 === value % 12) && fitsMinute;
  });
}

function fits([words, reading]: Spelled[number], language: string): boolean {
  if (words.length > MOST_LETTERS) return false;
  if (/\p{Nd}/u.test(words)) return true;
  const { numbers, isAll } = cardinalsIn(words, language);
  // "One" may be an article here too: "un quart".
  const named = isAll ? numbers : numbers.filter((value) => value !== 1);
  if (named.length === 0) return true;
  if (/^[-+]?\d+$/.test(reading)) return fitsNumber(numbers, isAll, reading.replace(/\D/, ''));
  if (!/^([01]?\d|2[0-4]):\d\d$/.test(reading)) return true;
  const isHalfTo = language !== 'en' && wordsOf(words).some((word) => HALF_TO.includes(word));
  const clock = reading.split(':').map(Number);
  return [numbers, named].some((some) => fitsClock(some, isAll, isHalfTo, clock));
}

export const credible = (spelled: Spelled, language: string): Spelled => spelled.filter((row) => fits(row, language));
