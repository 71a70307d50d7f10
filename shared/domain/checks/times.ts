import { clockOf } from '../stated.ts';
import type { DateHit } from './dates.ts';
import { numbersOf } from './day-words.ts';
import type { Inquiry } from './inquiry.ts';
import { unitOf } from './numerals.ts';
import { gapBetween, type Source, type Span, startingIn } from './source.ts';
import { isIn, type Stretch, supportFor } from './stretches.ts';

interface TimeHit extends Span {
  clock: string;
  /** It is surely a time, and not just a small number. */
  isSure: boolean;
  /** An hour with nothing to show that it is one. */
  isBare: boolean;
}

const TIME =
  /(?<![\d:](?<!\b20\d{6})|\d\/(?=\d\d? h \d)|\d[.,](?=\d\d\.))(?:(\d\d?)(?:(:|\.| ?h ?|u|,|[時时点시] ?)(\d\d)(?::00(?![:\d]))?(?!\d|\.\d)|(?!\d|[:.]\d))|([0-2]?\d)([0-5]\d)(?!\d))(?: ?([ap])\.?m\b\.?|([ap])\b|( ?h\b|u\b| ?uur\b| ?uhr\b| ?hrs\b|[時时点시]))?/gi;
/** It makes an hour of a bare number, and "ore 8/10" no date. */
const HOURS_LABEL = /\b(?:ore|godz|klo?|saat|h?orario|uhrzeit)[.:]? (?:\d\d?\/)?$/i;
/** The two ends of one range. */
const RANGE_REACH = 70;

function hoursOf(source: Source, { match, ...span }: Span & { match: RegExpExecArray }): number[] {
  const [text, shortHour, , , longHour, , meridiem, letter] = match;
  const hour = Number(shortHour ?? longHour);
  // "1-3pm" says it only once.
  const [, endHour] = /^ ?(?:-|to) ?(\d\d?)(?:[:.]\d\d)? ?pm/i.exec(source.after(span, 14)) ?? [];
  const half = (meridiem ?? letter)?.toLowerCase() ?? (hour < Number(endHour) % 12 ? 'p' : undefined);
  if (half && hour <= 12) return [(hour % 12) + (half === 'p' ? 12 : 0)];
  // "By 4" is in the afternoon. "04:00" and "7h00" are not.
  if (hour >= 12 || /^0|\dh/.test(text)) return [hour];
  return hour <= 3 && !/- ?$/.test(source.before(span, 2)) ? [hour + 12] : [hour, hour + 12];
}

function timesIn({ source, spelled }: Inquiry): TimeHit[] {
  const written = source.matches(TIME).flatMap((hit) => {
    const { start, end, match } = hit;
    const [, shortHour, separator, shortMinute, longHour, longMinute, meridiem, letter, suffix] = match;
    const minute = shortMinute ?? longMinute ?? '00';
    const isMarked = Boolean(meridiem ?? letter ?? suffix) || /[^.,]/.test(separator ?? '');
    if (Number(shortHour ?? longHour) > 24 || Number(minute) > 59 || (!isMarked && unitOf(source, hit))) return [];
    const isBare = !isMarked && !separator && !longHour && !HOURS_LABEL.test(source.before(hit, 14));
    if (isBare && (/\d[/.]$/.test(source.before(hit, 2)) || shortHour === '0') && !/^-/.test(source.after(hit, 1)))
      return [];
    const isSure =
      isMarked || (/^0\d(00|15|30|45)$|^\d\d?\.(00|30)$/.test(match[0]) && !/^\d+-$/.test(source.before(hit, 2)));
    return hoursOf(source, hit).map((hour) => ({
      start,
      end,
      clock: clockOf(`${hour}:${minute}`) ?? '',
      isSure,
      isBare,
    }));
  });
  const inWords = spelled.flatMap(([words, reading]) => {
    const clock = /^([01]?\d|2[0-4])(:[0-5]\d)?$/.test(reading) && /\p{L}/u.test(words) && clockOf(reading);
    if (!clock) return [];
    // An hour in digits among the words is the reading's, or the next: "halb 8".
    const hours = numbersOf(words).map((hour) => hour % 12);
    const own = [0, clock.endsWith(':00') ? 0 : 1].map((ahead) => (Number.parseInt(clock, 10) + ahead) % 12);
    if (hours.length > 0 && !hours.some((hour) => own.includes(hour))) return [];
    return source.find(words).map((span) => ({ ...span, clock, isSure: false, isBare: false }));
  });
  return [...written, ...inWords].sort((a, b) => a.start - b.start);
}

/** Checks the times of every stop, and takes out what does not stand. */
export function timeChecker(
  inquiry: Inquiry,
  all: readonly Stretch[],
  dates: readonly DateHit[],
): (own: Stretch, path: string) => void {
  const { source } = inquiry;
  const isWanted = all.some(({ stop }) => stop.time_kind);
  const thisYear = Number(inquiry.today.slice(0, 4));
  const whole = dates
    .filter(({ year = 0, isSure }) => isSure && Math.abs(year - thisYear) <= 1)
    .sort((a, b) => a.start - b.start);
  // A window may repeat its date: "12.01.2027 07:00 - 12.01.2027 11:00".
  const isOfDate = (hit: Span) => startingIn(whole, hit.start - 12, hit.start + 1).some((date) => hit.end <= date.end);
  const isYear = (hit: Span) => source.slice(hit) === String(thisYear);
  const times = isWanted
    ? timesIn(inquiry).filter((hit) => inquiry.isFreeFor(hit, 'time') && !isOfDate(hit) && !isYear(hit))
    : [];
  const hasRival = ({ start, end }: Span) => startingIn(times, start, end).some((hit) => hit.isSure);
  const reads = (hit: TimeHit, clock: string) => hit.clock.replace('24:', '00:') === clock.replace('24:', '00:');

  /** In a table, the times of other columns stand between the two ends. */
  function endOf(hit: TimeHit, clock: string, { core }: Stretch): TimeHit | undefined {
    const within = (reach: number) => startingIn(times, hit.end, hit.end + reach);
    const inColumn = isIn(core, hit) ? within(3 * RANGE_REACH).filter((end) => isIn(core, end) && !end.isBare) : [];
    return endAmong(within(RANGE_REACH), hit, clock) ?? endAmong(inColumn.slice(0, 2), hit, clock);
  }

  /** The next time ends a range. With a break in the hours, the last one does. */
  function endAmong(later: TimeHit[], hit: TimeHit, clock: string): TimeHit | undefined {
    const starts = [...new Set(later.map(({ start }) => start))];
    const isEnd = (end: TimeHit) => !end.isBare || gapBetween(hit, end) <= 16 || end.start === starts[2];
    const isNext = (end: TimeHit) =>
      end.start === starts[2] || !later.some((other) => other.start < end.start && !other.isBare);
    return later.find((end) => reads(end, clock) && isEnd(end) && isNext(end));
  }

  /** One end of "8:00-11:30" is not a time of its own. */
  function isHalfOfRange(hit: TimeHit): boolean {
    return startingIn(times, hit.start - 12, hit.end + 4).some((other) => {
      const [left, right] = other.start < hit.start ? [other, hit] : [hit, other];
      const joint = source.slice({ start: left.end, end: right.start });
      const isJoined = joint === '-' || (joint === ' - ' && !other.isBare);
      return isJoined && source.slice(other) !== source.slice(hit);
    });
  }

  return (own, path) => {
    const { stop } = own;
    const { time_from: from, time_to: to } = stop;
    const clock = from ?? to;
    if (!clock) return;
    const fits = (hit: TimeHit) => {
      const end = from && to ? endOf(hit, to, own) : undefined;
      if (from && to ? !end : isHalfOfRange(hit)) return false;
      // A bare number counts only in the stop's own text, and not against a real time there, unless it opens a range.
      return (
        !hit.isBare ||
        (end && gapBetween(hit, end) <= 12) ||
        [own.core, [...own.wide, ...own.lines], ...own.lines.map((line) => [line])].some(
          (spans) => isIn(spans, hit) && !spans.some(hasRival),
        )
      );
    };
    const hits = times
      .filter((hit) => hit.clock === clock && fits(hit))
      .sort((a, b) => Number(b.isSure) - Number(a.isSure));
    const isSharedWith = (other: typeof stop) => other.time_from === from && other.time_to === to;
    const hit = supportFor(own, all, { hits, hasRival, isSharedWith });
    const value = [from, to].filter(Boolean).join('-');
    if (!inquiry.record(`${path}.${from ? 'time_from' : 'time_to'}`, value, hit, 'time', `at this ${stop.type}`)) {
      stop.time_from = undefined;
      stop.time_to = undefined;
    } else if (hit && from && to) {
      inquiry.record(`${path}.time_to`, to, endOf(hit, to, own), 'time');
    }
  };
}
