import { dayOf, daysBetween, nearestDay, weekdayOf } from '../calendar.ts';
import { baseOf, daysOf, walkDays } from '../days.ts';
import type { Reason } from '../result.ts';
import type { StatedDay } from '../stated.ts';
import { type DateHit, weekdayBeside } from './dates.ts';
import type { DaySearch } from './day-search.ts';
import type { Inquiry } from './inquiry.ts';
import { overlaps, type Span } from './source.ts';
import type { Stretch } from './stretches.ts';

const DAY_NAMES = ['Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday', 'Saturday', 'Sunday'];
const MONTH_FIRST = ['US', 'CN', 'JP', 'KR', 'TW'];
/** Both orders are in use there. */
const EITHER_FIRST = ['CA', 'PH', 'HU', 'LT', 'ZA'];

/** The other reading of "05/01", unless another date, the writer's country or plausibility speaks for this one. */
function otherReading(hit: DateHit, inDigits: readonly DateHit[], { country, today }: Inquiry): string | undefined {
  const other = inDigits.find(({ start, end, order }) => start === hit.start && end === hit.end && order !== hit.order);
  const otherDay = other && other.day !== hit.day ? nearestDay(other.month, other.day, today) : undefined;
  if (!hit.order || !otherDay) return undefined;
  const shown = inDigits.filter(({ day, isSure, order }) => day > 12 && isSure && order).map(({ order }) => order);
  const usual = country && !EITHER_FIRST.includes(country) && (MONTH_FIRST.includes(country) ? 'month' : 'day');
  if (shown.length > 0 ? shown.includes(hit.order) : usual === hit.order) return undefined;
  // Freight is ordered days ahead, seldom months.
  const ahead = (day = today) => (day < today ? Number.POSITIVE_INFINITY : daysBetween(today, day));
  const [mine, theirs] = [ahead(nearestDay(hit.month, hit.day, today)), ahead(otherDay)];
  return (mine <= 21 && theirs > 21) || (mine < theirs && theirs > 60) ? undefined : otherDay;
}

/** Checks the days of one order. What does not stand is taken out, and a year that the text gives is put in. */
export function checkDays(stretches: readonly Stretch[], orderPath: string, search: DaySearch, inquiry: Inquiry): void {
  const { source, languages, today } = inquiry;
  const pickups: Span[] = [];

  function doubtOf(stated: StatedDay, hit: Span, day: string, isFirst: boolean): Reason | undefined {
    const text = source.slice(hit);
    const beside = stated.date && weekdayBeside(source, hit, languages);
    const weekday = [stated.weekday, beside].find((one) => one !== undefined && one !== weekdayOf(day));
    if (weekday !== undefined) {
      const message = `"${text}" is ${DAY_NAMES[weekdayOf(day)]}, ${day}, but the message says ${DAY_NAMES[weekday]}.`;
      return { code: 'conflict', message };
    }
    const isToday = isFirst && stated.shift === '' && day === baseOf(stated, today);
    const isOpen = stated.date && beside === undefined;
    const other = isOpen ? otherReading(hit as DateHit, search.inDigits, inquiry) : isToday && 'a week later';
    return other ? { code: 'ambiguous', message: `"${text}" may be ${day} or ${other}.` } : undefined;
  }

  const stops = stretches.map(({ stop }) => stop);
  walkDays(stops, (stated, after, i, end) => {
    const own = stretches[i] as Stretch;
    const { type } = own.stop;
    const path = `${orderPath}.stops[${i}].${end}`;
    const hit = search.find(own, stated);
    if (hit) {
      const { writtenAt } = source.partAt(hit).part;
      if (writtenAt) stated.written ??= dayOf(writtenAt);
      if (stated.date) stated.date.year ??= (hit as DateHit).year;
      if (type === 'pickup') pickups.push(hit);
      inquiry.take(hit, 'date');
    }
    const days = daysOf(stated, today, after);
    const doubt = hit && days && doubtOf(stated, hit, days[0], !after && end === 'date');
    // "The next day" says nothing while the day before it is not known.
    const isUnanchored = hit && !days && stated.shift?.startsWith('prev');
    if (doubt) {
      inquiry.reasons.push({ ...doubt, path });
    } else if (!isUnanchored) {
      const isPickups = hit && type === 'delivery' && pickups.some((other) => overlaps(other, hit));
      const isWrong = hit && days && (search.isHalfOfRange(hit) || (isPickups && search.isBorrowed(own, hit, days[0])));
      const support = days && !isWrong ? hit : undefined;
      const value = stated.words ?? days?.[0] ?? `${stated.date?.month}-${stated.date?.day}`;
      if (inquiry.record(path, value, support, 'date', `at this ${type}`)) return days;
    }
    own.stop[end] = undefined;
    return undefined;
  });
}
