import { WEEKDAYS } from '../../domain/calendar.ts';
import { bothEnds, COLUMN, type Corruption, stopsOf, type Victim } from './corruption.ts';

const WEEKDAY = `(${WEEKDAYS.join('|')})`;
const SHIFTS = [-7, -2, -1, -1, 1, 1, 2, 7, 10];

const shifted = (weekday: string, days: number): string => WEEKDAYS[(WEEKDAYS.indexOf(weekday) + days + 14) % 7] ?? '';

function changeDay(victim: Victim, pattern: RegExp, change: (found: RegExpExecArray) => string): void {
  const days = stopsOf(victim).flatMap((stop) =>
    [...(stop[COLUMN.day] ?? '').matchAll(pattern)].map((found) => ({ stop, found })),
  );
  const { stop, found } = victim.pick(days);
  stop[COLUMN.day] =
    found.input.slice(0, found.index) + change(found) + found.input.slice(found.index + found[0].length);
}

/** Some days off, or with day and month swapped. Its weekday is copied as written, made to fit, or left out. */
export const wrongDate: Corruption = (victim) =>
  changeDay(victim, new RegExp(`(?<=^|\\.\\.)(?:${WEEKDAY} )?(\\d{4}-)?(\\d\\d)-(\\d\\d)`, 'g'), (found) => {
    const [, weekday, year = '', month, day] = found;
    const days = victim.pick([...SHIFTS, 0]);
    const moved = new Date(Date.UTC(2001, Number(month) - 1, Number(day) + days)).toISOString().slice(5, 10);
    const named = weekday ? victim.pick([`${weekday} `, `${shifted(weekday, days)} `, '']) : '';
    return named + year + (days === 0 && Number(day) <= 12 ? `${day}-${month}` : moved);
  });

/** The sender's words are quoted rightly, and misread: "+1 (übermorgen)". */
export const wrongReading: Corruption = (victim) =>
  changeDay(victim, new RegExp(`(?:${WEEKDAY}|\\d+)(?=(?: W\\+?\\d+)? \\()`, 'g'), ([reading, weekday]) => {
    const days = victim.pick([-1, 1]);
    return weekday ? shifted(weekday, days) : String(Math.abs(Number(reading) + days));
  });

export const otherStopsDay: Corruption = (victim) => {
  const ends = bothEnds(victim);
  const [from, to] = victim.pick([ends, [ends[1], ends[0]]] as const);
  to[COLUMN.day] = from[COLUMN.day] ?? '';
};
