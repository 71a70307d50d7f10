// Days are YYYY-MM-DD, so they compare as text.

export const WEEKDAYS = ['mon', 'tue', 'wed', 'thu', 'fri', 'sat', 'sun'];

const DAY_MS = 86_400_000;

/** The day of an ISO 8601 time, in its own offset. */
export const dayOf = (time: string): string => time.slice(0, 10);

export const addDays = (day: string, days: number): string =>
  dayOf(new Date(Date.parse(day) + days * DAY_MS).toISOString());

export const daysBetween = (from: string, to: string): number => (Date.parse(to) - Date.parse(from)) / DAY_MS;

/** Monday is 0. */
export const weekdayOf = (day: string): number => (new Date(day).getUTCDay() + 6) % 7;

export const mondayOf = (day: string): string => addDays(day, -weekdayOf(day));

/** Undefined if there is no such day. */
export function dayFrom(year: number, month: number, day: number): string | undefined {
  const date = new Date(Date.UTC(year, month - 1, day));
  const exists = date.getUTCFullYear() === year && date.getUTCMonth() === month - 1 && date.getUTCDate() === day;
  return exists ? dayOf(date.toISOString()) : undefined;
}

function nearest(today: string, dayIn: (year: number) => string | undefined): string | undefined {
  const year = Number(today.slice(0, 4));
  const distance = (day: string) => Math.abs(daysBetween(today, day));
  return [year - 1, year, year + 1].flatMap((each) => dayIn(each) ?? []).sort((a, b) => distance(a) - distance(b))[0];
}

/** A date written without its year. */
export function nearestDay(month: number, day: number, today: string): string | undefined {
  return nearest(today, (year) => dayFrom(year, month, day));
}

/** The Monday of an ISO week written without its year. */
export function nearestWeek(week: number, today: string): string | undefined {
  return nearest(today, (year) => {
    const monday = addDays(mondayOf(`${year}-01-04`), (week - 1) * 7);
    return addDays(monday, 3).startsWith(String(year)) ? monday : undefined;
  });
}

/** The day that it is at `now` where a time was written. */
export function dayThere(now: Date, time: string): string {
  const [, sign, hours, minutes] = /([+-])(\d\d):(\d\d)$/.exec(time) ?? [];
  const offset = sign ? Number(`${sign}1`) * (Number(hours) * 60 + Number(minutes)) : 0;
  return dayOf(new Date(now.getTime() + offset * 60_000).toISOString());
}
