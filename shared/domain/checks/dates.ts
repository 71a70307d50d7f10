import { wordsOf } from '../fold.ts';
import { named } from './day-names.ts';
import type { Source, Span } from './source.ts';

/** A date in the text, under one reading. */
export interface DateHit extends Span {
  day: number;
  month: number;
  year?: number;
  /** For a date in digits alone that could be read either way: which comes first in this reading. */
  order?: 'day' | 'month';
  /** It is surely a date, and not perhaps a time, a house number or a decimal. */
  isSure: boolean;
}

const YEAR_FIRST =
  /(?<!\d)(20\d\d) ?[-./年년]? ?(\d\d?)(?: ?[-./月월] ?|(?<=\d{6})(?=\d\d))(\d\d?)(?:[日일]|(?!\d)|(?<=\d{8})(?=\d{4}(?!\d)))/g;
const IN_DIGITS =
  /(?<![\d]|\d\.)(?=((\d\d?)(\. ?|[-/]| \/ )(\d\d?)(?!\d)(?:(?:\3|\.)(20\d\d|\d\d(?![:.]\d))(?!\d)|(\.)(?!\d))?))/g;
const EAST_ASIAN = /(?<!\d|20\d\d ?年)(\d\d?) ?[月월] ?(\d\d?) ?[日号일]?/g;
const DAY_THEN_NAME =
  /(?<![\d:])(\d\d?)(?:-?\p{L}{1,2}(?= )|[º°])?[ ./-]{0,2}(?:(?:of|de|d') ?)?(\p{L}[\p{L}\p{M}]+)(?:\.?,?(?: de| del)?[ /-]?(20\d\d)(?!\d)|-(\d\d)(?![\d:]))?/gu;
const NAME_THEN_DAY = /(?<!\p{L})(\p{L}{3,})\.?[ -](?:the )?(\d\d?)(?![\d:])(?:st|nd|rd|th)?(?:,? (20\d\d)(?!\d))?/gu;
/** "12.-14.01." and "12 to 14 January" give the month once. */
const RANGE_START = /(?<![\d:.]|\d[/-])(\d\d?)(?:\.|st|nd|rd|th)? ?(?:[-/+&]|\p{L}{1,5}(?: \p{L}{1,3})? ) ?$/u;
const RANGE_END = /^ ?[-/~] ?(\d\d?)(?![\d:]|[./]\d)/;

const yearOf = (digits?: string): number | undefined => (digits ? (Number(digits) % 100) + 2000 : undefined);
const exists = ({ day, month }: DateHit): boolean => day >= 1 && day <= 31 && month >= 1 && month <= 12;

function inDigits(source: Source, span?: Span): DateHit[] {
  const yearFirst = source.matches(YEAR_FIRST, span).map(({ start, end, match: [, year, month, day] }) => ({
    ...{ start, end, year: Number(year), month: Number(month), day: Number(day), isSure: true },
  }));
  const eastAsian = source.matches(EAST_ASIAN, span).map(({ start, end, match: [, month, day] }) => ({
    ...{ start, end, month: Number(month), day: Number(day), isSure: true },
  }));
  const whole: Span[] = yearFirst.filter(exists);
  let covered = 0;
  let next = 0;
  const others = source.matches(IN_DIGITS, span).flatMap(({ start, match }): DateHit[] => {
    while ((whole[next]?.end ?? Number.POSITIVE_INFINITY) <= start) next++;
    if (start < covered || (whole[next]?.start ?? Number.POSITIVE_INFINITY) <= start) return [];
    const [, text = '', first, separator = '', second, year, dot] = match;
    const [a, b] = [Number(first), Number(second)];
    const common = { start, end: start + text.length, year: yearOf(year), isSure: Boolean(year ?? dot) };
    const readings: DateHit[] = [
      { ...common, day: a, month: b, order: 'day' as const },
      { ...common, day: b, month: a, order: 'month' as const },
    ].filter(exists);
    if (readings.length > 0 && (year || !separator.includes('-')))
      covered = year ? common.end : start + text.length - 1;
    // With points the day comes first, wherever it can.
    return separator.startsWith('.') && (year || dot) ? readings.slice(0, 1) : readings;
  });
  return [...yearFirst, ...eastAsian, ...others].filter(exists);
}

function withNames(source: Source, languages: readonly string[], span?: Span): DateHit[] {
  const hit = ({ start, end }: Span, name = '', day = '', year?: string): DateHit[] => {
    const month = named(wordsOf(name).join(''), 'month', languages);
    return month === undefined
      ? []
      : [{ start, end, day: Number(day), month: month + 1, year: yearOf(year), isSure: true }];
  };
  return [
    ...source
      .matches(DAY_THEN_NAME, span)
      .flatMap((at) => hit(at, at.match[2], at.match[1], at.match[3] ?? at.match[4])),
    ...source.matches(NAME_THEN_DAY, span).flatMap((at) => hit(at, at.match[1], at.match[2], at.match[3])),
  ].filter(exists);
}

function withRanges(source: Source, hits: DateHit[]): DateHit[] {
  return hits.flatMap((hit) => {
    const [lead = '', first] = RANGE_START.exec(source.before(hit, 16)) ?? [];
    const [tail = '', last] = (!hit.year && RANGE_END.exec(source.after(hit, 8))) || [];
    const all = [hit];
    if (Number(first) < hit.day)
      all.push({ ...hit, start: hit.start - lead.length, day: Number(first), isSure: false });
    if (Number(last) > hit.day) all.push({ ...hit, end: hit.end + tail.length, day: Number(last), isSure: false });
    return all;
  });
}

/** Every reading of every date. Without `languages`, only those in digits, which need no locale data. */
export function datesIn(source: Source, languages?: readonly string[], span?: Span): DateHit[] {
  return withRanges(source, [...inDigits(source, span), ...(languages ? withNames(source, languages, span) : [])]);
}

/** The weekday that is written directly beside a date. */
export function weekdayBeside(source: Source, hit: Span, languages: readonly string[]): number | undefined {
  const [, near = '', small] =
    /(?<![\p{L}\d])(\p{L}+)(?:-feira)?[.,( ]{1,3}(?:(\p{Ll}{1,3}|dnia)\.? )?$/u.exec(source.before(hit, 24)) ?? [];
  const [, behind = ''] = /^(?: ?r\.)? ?\( ?(\p{L}+)\.?\)/u.exec(source.after(hit, 20)) ?? [];
  const words = [small ?? '', small && near.length < 4 ? '' : near, behind];
  return words.map((word) => named(wordsOf(word).join(''), 'weekday', languages)).find((day) => day !== undefined);
}
