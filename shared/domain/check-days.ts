import { dayOf, daysBetween, nearestDay, weekdayOf } from './calendar.ts';
import { type DateHit, datesIn, weekdayBeside } from './dates.ts';
import { named, nearDays } from './day-names.ts';
import { baseOf, daysOf, walkDays } from './days.ts';
import { fold, plain, wordsOf } from './fold.ts';
import type { Inquiry } from './inquiry.ts';
import { findPhrase } from './phrases.ts';
import type { Reason } from './result.ts';
import { overlaps, type Span } from './source.ts';
import type { StatedDay, StatedStop } from './stated.ts';
import { isIn, type Stretch, supportFor } from './stretches.ts';

const DAY_NAMES = ['Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday', 'Saturday', 'Sunday'];
const MONTH_FIRST = ['US', 'PH', 'CN', 'JP', 'KR', 'TW', 'HU', 'LT'];
/** Both orders are in use there. */
const EITHER_FIRST = ['CA', 'PH', 'HU', 'LT', 'ZA'];

type Written = NonNullable<StatedDay['date']>;
type Doubt = Omit<Reason, 'path'>;

/** Checks the days of every stop. What does not stand is taken out, and a year that the text gives is put in. */
export function dayChecker(inquiry: Inquiry, all: readonly Stretch[]): (stretches: Stretch[], path: string) => void {
  const { source, languages, today } = inquiry;
  const inDigits = datesIn(source);
  let withNames: DateHit[] | undefined;
  const everyDate = () => {
    withNames ??= datesIn(source, languages);
    return withNames;
  };
  const isRival = (hit: DateHit) => inquiry.useOf(hit) !== 'name' && (hit.isSure || source.slice(hit).includes('/'));
  const namesDay = (word: string) =>
    word.length > 4 &&
    (named(word, 'weekday', languages) !== undefined || languages.some((one) => nearDays(one).includes(word)));
  const hasRival = (span: Span) => datesIn(source, languages, span).some(isRival);
  const hasRivalWord = (span: Span) => hasRival(span) || wordsOf(source.slice(span)).some(namesDay);
  const weeks = all.flatMap(({ stop }) => plain(stop.date?.words ?? '').match(/\d+/g) ?? []).map(Number);
  const sharedBy = (day: StatedDay) => (stop: StatedStop) =>
    [stop.date, stop.date_to].some((other) => other?.words === day.words && other?.date?.day === day.date?.day);

  /** "The 12th" is the next 12th. */
  function dayAlone({ month, day }: Written): DateHit[] {
    const ahead = daysBetween(today, nearestDay(month, day, today) ?? today);
    const isWhole = (span: Span) =>
      !/[\d:]$|\d[./-]$/.test(source.before(span, 2)) && !/^[:./-]\d/.test(source.after(span, 2));
    const spelled = inquiry.spelled.filter(([, digits]) => digits.endsWith(`${month}-${String(day).padStart(2, '0')}`));
    const digits =
      ahead >= 0 && ahead < 28 ? inquiry.numeralsOf(day, 'date').filter((hit) => !hit.unit && isWhole(hit)) : [];
    const isPartOfDate = (span: Span) => everyDate().some((hit) => hit.isSure && overlaps(hit, span));
    return [...spelled.flatMap(([words]) => source.find(words)), ...digits]
      .filter((span) => !isPartOfDate(span))
      .map(({ start, end }) => ({ start, end, month, day, isSure: false }));
  }

  function findDate(own: Stretch, stated: StatedDay, date: Written): DateHit | undefined {
    const fits = (hit: DateHit) =>
      hit.day === date.day &&
      hit.month === date.month &&
      (hit.year ?? date.year) === (date.year ?? hit.year) &&
      inquiry.isFreeFor(hit, 'date');
    const rank = (hit: DateHit) => (hit.isSure ? 0 : 2) + (inquiry.useOf(hit) ? 1 : 0);
    const sureFirst = (hits: DateHit[]) => hits.filter(fits).sort((a, b) => rank(a) - rank(b));
    const inCore = sureFirst(inDigits).find((hit) => hit.isSure && isIn(own.core, hit));
    if (inCore) return inCore;
    // "8-12" beside a real date is hours.
    const isOutshone = (hit: DateHit) =>
      !hit.isSure &&
      /^\d+-\d+$/.test(source.slice(hit)) &&
      everyDate().some((other) => other.isSure && isIn(own.core, other));
    const hits = sureFirst(everyDate()).filter((hit) => !isOutshone(hit));
    const isSharedWith = sharedBy(stated);
    const whole = supportFor(own, all, { hits, hasRival, isSharedWith });
    if (whole) return whole;
    const isOwn = (hit: Span) =>
      !/\d/.test(source.slice(hit)) ||
      weekdayBeside(source, hit, languages) !== undefined ||
      (isIn(own.wide, hit) && !own.wide.some(hasRival));
    return supportFor(own, all, { hits: dayAlone(date).filter(isOwn), hasRival, isSharedWith });
  }

  /** Whether the text speaks for the other order of day and month. */
  function doubtOrder(hit: DateHit, hasWeekday: boolean): Doubt | undefined {
    const other = inDigits.find(
      ({ start, day, end }) => start === hit.start && end === hit.end && day === hit.month && day !== hit.day,
    );
    const otherDay = other && nearestDay(other.month, other.day, today);
    if (!hit.order || !otherDay || hasWeekday) return undefined;
    const shown = inDigits.filter(({ day, isSure, order }) => day > 12 && isSure && order).map(({ order }) => order);
    const { country = '' } = inquiry;
    const usual =
      EITHER_FIRST.includes(country) || !country ? undefined : MONTH_FIRST.includes(country) ? 'month' : 'day';
    const ahead = (day = today) => (day < today ? Number.POSITIVE_INFINITY : daysBetween(today, day));
    const [mine, theirs] = [ahead(nearestDay(hit.month, hit.day, today)), ahead(otherDay)];
    // Freight is ordered days ahead, seldom months.
    const isLikelier = mine <= 21 && theirs > 21;
    const isSettled = shown.length > 0 ? shown.includes(hit.order) : usual === hit.order;
    if (isLikelier || isSettled || (mine < theirs && theirs > 60)) return undefined;
    return {
      code: 'ambiguous',
      message: `"${source.slice(hit)}" may be ${nearestDay(hit.month, hit.day, today)} or ${otherDay}.`,
    };
  }

  /** Whether the model's reading is what the words say, as far as locale data can tell. */
  function wordsAgree({ words = '', shift = '', weekday }: StatedDay): boolean {
    const list = wordsOf(words);
    const weekdays = list.flatMap((word) =>
      word.length > 3 || list.length === 1 ? (named(word, 'weekday', languages) ?? []) : [],
    );
    if (weekday !== undefined && weekdays.length > 0 && !weekdays.includes(weekday)) return false;
    const numbers = (plain(words).match(/\d+/g) ?? []).map(Number);
    const count = Number(/\d*$/.exec(shift)?.[0]);
    if (/^W\d/.test(shift))
      return (
        (numbers.length > 0 ? numbers : weeks).includes(count) ||
        inquiry.spelled.some(([, digits]) => Number(digits) === count)
      );
    if (!shift.startsWith('+')) return true;
    const near = languages.flatMap((language) => nearDays(language).map((name, days) => ({ name, days })));
    const found = near.filter(({ name }) => fold(words).includes(name));
    // "Übermorgen" holds "morgen", and "esta mañana" is today.
    const whole = found.filter(({ name }) => !found.some((other) => other.name !== name && other.name.includes(name)));
    return (
      whole.some(({ days }) => days === count) || !whole.some(({ name }) => count > 0 || fold(words).startsWith(name))
    );
  }

  function findDay(own: Stretch, stated: StatedDay): Span | undefined {
    if (stated.date) return findDate(own, stated, stated.date);
    const words = fold(stated.words ?? '');
    const longer = stated.shift?.startsWith('+')
      ? languages.flatMap(nearDays).filter((name) => name !== words && name.endsWith(words))
      : [];
    const isWhole = (hit: Span) =>
      !longer.some((name) => fold(source.before(hit, 24) + source.slice(hit)).endsWith(name));
    const hits = wordsAgree(stated) ? findPhrase(source, stated.words ?? '', []).filter(isWhole) : [];
    return supportFor(own, all, { hits, hasRival: hasRivalWord, isSharedWith: sharedBy(stated) });
  }

  function doubtDay(stated: StatedDay, hit: Span, day: string, isFirst: boolean): Doubt | undefined {
    const text = source.slice(hit);
    const beside = stated.date && weekdayBeside(source, hit, languages);
    const weekday = [stated.weekday, beside].find((one) => one !== undefined && one !== weekdayOf(day));
    if (weekday !== undefined) {
      const message = `"${text}" is ${DAY_NAMES[weekdayOf(day)]}, ${day}, but the message says ${DAY_NAMES[weekday]}.`;
      return { code: 'conflict', message };
    }
    if (stated.date) return doubtOrder(hit as DateHit, beside !== undefined);
    const isToday = isFirst && stated.shift === '' && day === baseOf(stated, today);
    return isToday
      ? { code: 'ambiguous', message: `"${text}" may be ${day}, the day of writing, or a week later.` }
      : undefined;
  }

  /** A delivery may share its pickup's date, but not while a later one stands unused beside it. */
  function isBorrowed(own: Stretch, hit: Span, day: string, pickups: readonly Span[]): boolean {
    if (own.stop.type !== 'delivery' || !pickups.some((other) => overlaps(other, hit))) return false;
    // "All on Thursday" is a passage of both.
    const isForBoth = own.stop.anchors
      .slice(1)
      .some((words) => source.find(words).some((anchor) => anchor.start <= hit.start && hit.start - anchor.end < 20));
    if (isForBoth) return false;
    const near = [hit, ...own.wide].flatMap(({ start, end }) =>
      datesIn(source, languages, { start: start - 60, end: end + 250 }),
    );
    const isLater = (other: DateHit) => {
      const ahead = daysBetween(day, nearestDay(other.month, other.day, today) ?? day);
      return ahead > 0 && ahead <= 10;
    };
    const isStated = (other: DateHit) =>
      all.some(({ stop }) => [stop.date, stop.date_to].some((one) => one?.date?.day === other.day));
    const isWrittenAgain = near.some(
      (other) => !overlaps(other, hit) && nearestDay(other.month, other.day, today) === day,
    );
    return !isWrittenAgain && near.some((other) => isRival(other) && isLater(other) && !isStated(other));
  }

  return (stretches, orderPath) => {
    const stops = stretches.map(({ stop }) => stop);
    const pickups: Span[] = [];
    walkDays(stops, (stated, after, i, end) => {
      const own = stretches[i] as Stretch;
      const path = `${orderPath}.stops[${i}].${end}`;
      const hit = findDay(own, stated);
      if (hit && stated.date) stated.date.year ??= (hit as DateHit).year;
      const writtenAt = hit && source.partAt(hit).part.writtenAt;
      if (writtenAt) stated.written ??= dayOf(writtenAt);
      const days = daysOf(stated, today, after);
      if (hit && own.stop.type === 'pickup') pickups.push(hit);
      const isOwn = hit && days && !isBorrowed(own, hit, days[0], pickups);
      const doubt = hit && days && doubtDay(stated, hit, days[0], !after && end === 'date');
      if (doubt) inquiry.reasons.push({ ...doubt, path });
      if (hit) inquiry.take(hit, 'date');
      const value = stated.words ?? days?.[0] ?? `${stated.date?.month}-${stated.date?.day}`;
      // "The next day" says nothing while the day before it is not known.
      const isUnanchored = hit && !days && stated.shift?.startsWith('prev');
      if (
        !doubt &&
        !isUnanchored &&
        inquiry.record(path, value, isOwn ? hit : undefined, 'date', `at this ${own.stop.type}`)
      )
        return days;
      own.stop[end] = undefined;
      return undefined;
    });
  };
}
