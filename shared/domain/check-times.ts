import type { Inquiry } from './inquiry.ts';
import { gapBetween, leastBy, type Span } from './source.ts';
import { clockOf } from './stated.ts';
import { type Stretch, supportFor } from './stretches.ts';

interface TimeHit extends Span {
  clock: string;
  /** It is surely a time, and not just a small number. */
  isSure: boolean;
}

const TIME =
  /(?<![\d:]|\d[.,](?=\d\d\.))(?:(\d\d?)(?:(:|\.| ?h ?|u|,|[時时点시] ?)(\d\d)(?::00(?![:\d]))?(?!\d|\.\d)|(?!\d|[:.]\d))|([0-2]?\d)([0-5]\d)(?!\d))(?: ?([ap])\.?m\b\.?|([ap])\b|( ?h\b| ?uhr\b| ?hrs\b|[時时点시]))?/gi;
/** The two ends of one range. */
const RANGE_REACH = 70;

function timesIn({ source, spelled }: Inquiry): TimeHit[] {
  const written = source.matches(TIME).flatMap(({ start, end, match }) => {
    const [, shortHour, separator, shortMinute, longHour, longMinute, meridiem, letter, suffix] = match;
    const [hour, minute] = [Number(shortHour ?? longHour), shortMinute ?? longMinute ?? '00'];
    const half = (meridiem ?? letter)?.toLowerCase();
    if (hour > 24 || Number(minute) > 59) return [];
    const isSure = Boolean(half ?? suffix) || /[^.,]/.test(separator ?? '');
    // "By 4" is in the afternoon, and "1-3pm" says so only once. "04:00" is not.
    const mayBeLater = hour < 12 && !match[0].startsWith('0');
    const hours =
      half && hour <= 12 ? [(hour % 12) + (half === 'p' ? 12 : 0)] : [hour, ...(mayBeLater ? [hour + 12] : [])];
    return hours.map((each) => ({ start, end, clock: clockOf(`${each}:${minute}`) ?? '', isSure }));
  });
  const inWords = spelled.flatMap(([words, reading]) =>
    /^\d\d?(:\d\d)?$/.test(reading) && /\p{L}/u.test(words)
      ? source.find(words).map((span) => ({ ...span, clock: clockOf(reading) ?? '', isSure: false }))
      : [],
  );
  return [...written, ...inWords];
}

/** Checks the times of every stop, and takes out what does not stand. */
export function timeChecker(inquiry: Inquiry, all: readonly Stretch[]): (own: Stretch, path: string) => void {
  let times: TimeHit[] | undefined;
  const byClock = new Map<string, TimeHit[]>();

  function hitsOf(clock: string): TimeHit[] {
    times ??= timesIn(inquiry);
    const alike = clock === '24:00' || clock === '00:00' ? ['24:00', '00:00'] : [clock];
    if (!byClock.has(clock))
      byClock.set(
        clock,
        times.filter((hit) => alike.includes(hit.clock)),
      );
    return (byClock.get(clock) ?? []).filter((hit) => inquiry.isFreeFor(hit, 'time'));
  }
  const hasRival = ({ start, end }: Span) =>
    times?.some((hit) => hit.isSure && hit.start >= start && hit.end <= end && inquiry.isFreeFor(hit, 'time')) ?? false;

  return (own, path) => {
    const { stop } = own;
    const { time_from: from, time_to: to } = stop;
    const clock = from ?? to;
    if (!clock) return;
    const ends = from && to ? hitsOf(to) : [];
    const endFor = (hit: Span) =>
      leastBy(
        ends.filter((end) => end.start >= hit.end && gapBetween(hit, end) <= RANGE_REACH),
        ({ start }) => start,
      );
    const isDrowned = (hit: TimeHit) => {
      const end = endFor(hit);
      // A bare number is no match for a real time in the same line, unless it opens a range.
      return (
        !hit.isSure &&
        /^\d\d?$/.test(inquiry.source.slice(hit)) &&
        !(end && gapBetween(hit, end) <= 12) &&
        own.core.some(hasRival)
      );
    };
    const hits = hitsOf(clock).filter((hit) => (!from || !to || endFor(hit)) && !isDrowned(hit));
    const isSharedWith = (other: typeof stop) => other.time_from === from && other.time_to === to;
    const hit = supportFor(own, all, {
      hits: hits.sort((a, b) => Number(b.isSure) - Number(a.isSure)),
      hasRival,
      isSharedWith,
    });
    const value = [from, to].filter(Boolean).join('-');
    if (!inquiry.record(`${path}.${from ? 'time_from' : 'time_to'}`, value, hit, 'time', `at this ${stop.type}`)) {
      stop.time_from = undefined;
      stop.time_to = undefined;
    } else if (hit && from && to) {
      inquiry.record(`${path}.time_to`, to, endFor(hit), 'time');
    }
  };
}
