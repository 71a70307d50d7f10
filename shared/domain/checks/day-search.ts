import { daysBetween, nearestDay } from '../calendar.ts';
import type { StatedDay, StatedStop } from '../stated.ts';
import { type DateHit, datesIn, weekdayBeside } from './dates.ts';
import { findDayWords, namesDay, numbersOf } from './day-words.ts';
import type { Inquiry } from './inquiry.ts';
import { isLoneNumber } from './phrases.ts';
import { gapBetween, overlaps, type Span } from './source.ts';
import { isIn, type Stretch, supportFor } from './stretches.ts';

type Written = NonNullable<StatedDay['date']>;

const WEEK =
  /\b(?:week|wk|[kc]w|v|vecka|u[gk]e|vko|sem\p{L}*|settimana|tydz\p{L}*)\.? ?\d\d?\b|\b\d\d?\. (?:kw|woche|týd|týž|hét|hafta)/giu;
const DAY_LABEL = /\b(?:d[ií]a|giorno|dnia) $/i;
const RANGE_JOINT = /^ ?(?:-|to|bis|au|al?|e|y|do|tot|t\/m) ?$/;

export interface DaySearch {
  /** Every reading of every date that is written in digits alone. */
  inDigits: DateHit[];
  /** Where a stop's day stands at that stop. For a written date it is a `DateHit`. */
  find(own: Stretch, stated: StatedDay): Span | undefined;
  /** Whether a date is one end of a range whose other end no stop has. */
  isHalfOfRange(hit: Span): boolean;
  /** Whether a delivery has its pickup's date while a later one stands unused beside it. */
  isBorrowed(own: Stretch, hit: Span, day: string): boolean;
}

export function daySearch(inquiry: Inquiry, all: readonly Stretch[]): DaySearch {
  const { source, languages, today } = inquiry;
  const inDigits = datesIn(source);
  const statedDays = all.flatMap(({ stop }) => [stop.date ?? [], stop.date_to ?? []].flat());
  const named = statedDays.some(({ shift }) => shift?.startsWith('W')) ? source.matches(WEEK) : [];
  const weeks = [...statedDays.map(({ words }) => words), ...named.map(({ match }) => match[0])].flatMap(numbersOf);
  let withNames: DateHit[] | undefined;
  const everyDate = () => {
    withNames ??= datesIn(source, languages);
    return withNames;
  };
  const isRival = (hit: DateHit) => inquiry.useOf(hit) !== 'name' && (hit.isSure || source.slice(hit).includes('/'));
  const hasRival = (span: Span) => datesIn(source, languages, span).some(isRival);

  const isCalledDay = (hit: Span) =>
    DAY_LABEL.test(source.before(hit, 8)) ||
    /^(?:st|nd|rd|th)\b(?! (?:St|Ave|[Ff]loor))/.test(source.after(hit, 10)) ||
    (namesDay(/[\p{L} ]*$/u.exec(source.before(hit, 20))?.[0] ?? '', languages) &&
      /\b(?:le|den|el|il|the) $/.test(source.before(hit, 5)));

  /** "The 12th" is the next 12th. It needs a weekday or "day" beside it, or a stop that names no other date. */
  function dayAlone(own: Stretch, { month, day }: Written): DateHit[] {
    const ahead = daysBetween(today, nearestDay(month, day, today) ?? today);
    const spelled = inquiry.spelled.filter(([, digits]) => digits.endsWith(`${month}-${String(day).padStart(2, '0')}`));
    const isOwn = (hit: Span) =>
      weekdayBeside(source, hit, languages) !== undefined ||
      (isIn(own.core, hit) && isCalledDay(hit)) ||
      (isIn(own.wide, hit) && !own.wide.some(hasRival));
    const numbers = ahead >= 0 && ahead < 28 ? inquiry.numeralsOf(day, 'date') : [];
    const lone = numbers.filter((hit) => hit.isSpelled || (!hit.unit && isLoneNumber(source, hit) && isOwn(hit)));
    return [...spelled.flatMap(([words]) => source.find(words)), ...lone]
      .filter((span) => !everyDate().some((hit) => hit.isSure && overlaps(hit, span)))
      .map(({ start, end }) => ({ start, end, month, day, isSure: false }));
  }

  function matching(hits: DateHit[], { year, month, day }: Written): DateHit[] {
    const isInYear = (hit: DateHit) => !year || !hit.year || hit.year === year;
    const rank = (hit: DateHit) => (hit.isSure ? 0 : 2) + (inquiry.useOf(hit) ? 1 : 0);
    return hits
      .filter((hit) => hit.day === day && hit.month === month && isInYear(hit) && inquiry.isFreeFor(hit, 'date'))
      .sort((a, b) => rank(a) - rank(b));
  }

  function find(own: Stretch, stated: StatedDay): Span | undefined {
    const { date, words } = stated;
    const isSharedWith = (stop: StatedStop) =>
      [stop.date, stop.date_to].some((other) => other?.words === words && other?.date?.day === date?.day);
    if (!date) {
      const namesOther = (span: Span) => hasRival(span) || namesDay(source.slice(span), languages);
      return supportFor(own, all, { hits: findDayWords(stated, weeks, inquiry), hasRival: namesOther, isSharedWith });
    }
    const among = (hits: DateHit[]) => supportFor(own, all, { hits, hasRival, isSharedWith });
    // "8-12" beside a real date is hours.
    const isHours = (hit: DateHit) =>
      /^\d+-\d+$/.test(source.slice(hit)) && everyDate().some((other) => other.isSure && isIn(own.core, other));
    const hit =
      matching(inDigits, date).find((hit) => hit.isSure && isIn(own.core, hit)) ??
      among(matching(everyDate(), date).filter((hit) => !isHours(hit))) ??
      among(dayAlone(own, date));
    const weekdayAt = (span: Span) => weekdayBeside(source, span, languages) ?? stated.weekday;
    if (!hit || stated.weekday === undefined || weekdayAt(hit) === stated.weekday) return hit;
    // The sender may have put a wrong weekday right: "Friday the 19th, not Thursday".
    const again = [...matching(everyDate(), date), ...dayAlone(own, date)].filter((other) => isIn(own.core, other));
    return again.find((other) => weekdayBeside(source, other, languages) === stated.weekday) ?? hit;
  }

  function isBorrowed(own: Stretch, hit: Span, day: string): boolean {
    // "All on Thursday" is a passage of both stops.
    const leadsTo = (anchor: Span) => anchor.start <= hit.start && hit.start - anchor.end < 20;
    if (own.stop.anchors.slice(1).some((words) => source.find(words).some(leadsTo))) return false;
    const near = [hit, ...own.wide].flatMap(({ start, end }) =>
      datesIn(source, languages, { start: start - 60, end: end + 250 }),
    );
    const ahead = (other: DateHit) => daysBetween(day, nearestDay(other.month, other.day, today) ?? day);
    const isUnused = (other: DateHit) => isRival(other) && !statedDays.some(({ date }) => date?.day === other.day);
    const isWrittenAgain = near.some((other) => ahead(other) === 0 && !overlaps(other, hit));
    return !isWrittenAgain && near.some((other) => ahead(other) > 0 && ahead(other) <= 10 && isUnused(other));
  }

  function isHalfOfRange(hit: Span): boolean {
    return inDigits.some((other) => {
      if (!other.isSure || overlaps(other, hit) || gapBetween(other, hit) > 8) return false;
      const joint = source.slice({ start: Math.min(other.end, hit.end), end: Math.max(other.start, hit.start) });
      const readings = inDigits.filter(({ start }) => start === other.start);
      return RANGE_JOINT.test(joint) && !statedDays.some(({ date }) => readings.some(({ day }) => day === date?.day));
    });
  }

  return { inDigits, find, isHalfOfRange, isBorrowed };
}
