import { addDays, dayFrom, mondayOf, nearestDay, nearestWeek, weekdayOf } from './calendar.ts';
import type { StatedDay, StatedStop } from './stated.ts';

/** One day, or Monday and Friday of a week. */
type Days = [first: string, last?: string];

export interface StopDays {
  date?: string;
  date_to?: string;
}

/** The day from which a relative day counts. */
export function baseOf({ written }: StatedDay, received: string): string {
  const [day = 0, month = 0, year] = (written ?? received).split('-').map(Number).reverse();
  return (year ? dayFrom(year, month, day) : nearestDay(month, day, received)) ?? received;
}

/** `after` is the day of the stop before, or the start of the range that this day ends. */
export function daysOf(stated: StatedDay, received: string, after?: string): Days | undefined {
  const { weekday, date, shift = '' } = stated;
  const one = (day?: string): Days | undefined => (day ? [day] : undefined);
  if (date)
    return one(date.year ? dayFrom(date.year, date.month, date.day) : nearestDay(date.month, date.day, received));
  const base = baseOf(stated, received);
  const count = Number(/\d*$/.exec(shift)?.[0]);
  if (count > 366) return undefined;
  if (shift.startsWith('+')) return [addDays(base, count)];
  if (shift.startsWith('prev')) return one(after && addDays(after, count));
  if (shift.startsWith('W')) {
    const monday = shift.includes('+') ? addDays(mondayOf(base), count * 7) : nearestWeek(count, base);
    if (!monday) return undefined;
    return weekday === undefined ? [monday, addDays(monday, 4)] : [addDays(monday, weekday)];
  }
  const from = after ?? base;
  return [addDays(from, ((weekday ?? 0) - weekdayOf(from) + 7) % 7)];
}

/** Calls `each` with every stated day, in driving order, and the day that comes before it. It gives what stands. */
export function walkDays(
  stops: readonly StatedStop[],
  each: (stated: StatedDay, after: string | undefined, index: number, end: keyof StopDays) => Days | undefined,
): StopDays[] {
  let after: string | undefined;
  return stops.map((stop, i) => {
    const first = stop.date && each(stop.date, after, i, 'date');
    const last = stop.date_to && each(stop.date_to, first?.[0] ?? after, i, 'date_to');
    const days = { date: first?.[0], date_to: last ? (last[1] ?? last[0]) : first?.[1] };
    after = days.date ?? days.date_to ?? after;
    return days.date === days.date_to ? { date: days.date } : days;
  });
}
