import type { Stated } from '../stated.ts';
import { says } from './cues.ts';
import type { Inquiry } from './inquiry.ts';
import type { Numeral } from './numerals.ts';
import { gapBetween, leastBy, type Source, type Span, startingIn } from './source.ts';

/** In the same line or the one above, or anywhere above a cell of a table. */
const LABEL_BEFORE = /(?:temp|°|reefer|set).*\n?.*$|(?:temp|°)[\s\S]*\t$/i;
const RANGE_BEFORE =
  /(?:\d|[°º] ?[CF]?)(?:[-/~]\+?|\.{2,3}\+?| ?[-/] ?\+| (?:to|bis|à|a|al|do|tot|até|ile) \+?)$|[°º] ?[CF]? - $/;
const RANGE_AFTER =
  /^ ?(?:[°º] ?[CF]?)?(?:[-/~]|\.{2,3}| [-/] (?=[-+]|\d+ ?[°º])| (?:to|bis|à|a|al|do|tot|até|ile) )[-+]?\d{1,2}(?!\d|[:.]\d\d| ?\p{L}{3})/u;

/** "Minus 18", or "18 degrees below zero". */
function isMinusInWords(hit: Span, source: Source): boolean {
  const [tail = ''] = source.after(hit, 30).split(/[\d,.;\n\t]/);
  return says(source.before(hit, 12), 'minus', 'last') || says(source.slice(hit) + tail, 'belowZero');
}

function degreesOf(value: number, unit: string, inquiry: Inquiry): Numeral[] {
  const { source } = inquiry;
  const signed = inquiry.numeralsOf(Math.abs(value), 'temperature').flatMap((hit) => {
    const before = source.before(hit, 10);
    const [sign = ''] = /-? ?$/.exec(before) ?? [];
    const isNegative = sign.includes('-') || isMinusInWords(hit, source);
    // In "2-8" and "2 °C - 8 °C" the dash is no sign, and in "Temp - 4" it may be none.
    const isRange = /(?:\d|[°º] ?[CF]?|\d ?[CF]|℃)(?:-| - )$/.test(before);
    // A "min" is a minus in Dutch, and elsewhere a minimum.
    const fits =
      value < 0 ? (isNegative && !isRange) || /\bmin ?$/i.test(before) : !isNegative || isRange || value === 0;
    const [, scale = unit] = /^ ?[°º]? ?([CF])\b/.exec(source.after(hit, 5)) ?? [];
    const span = value < 0 ? { ...hit, start: hit.start - (sign.includes('-') ? sign.length : 0) } : hit;
    return fits && scale === unit && (hit.unit ?? 'degrees') === 'degrees' ? [span] : [];
  });
  return value < 0
    ? [...inquiry.numeralsOf(value, 'temperature'), ...signed].sort((a, b) => a.start - b.start)
    : signed;
}

export function checkTemperature(order: Stated, path: string, inquiry: Inquiry, home: Span): void {
  if (!order.temperature) return;
  const { source } = inquiry;
  const { min, max, unit } = order.temperature;
  const [lows = [], highs = []] = [min ?? max, max ?? min].map((value) => degreesOf(value ?? 0, unit, inquiry));
  const marked = (hit: Numeral) =>
    hit.unit || hit.isSpelled || /^-/.test(source.slice(hit)) || source.before(hit, 1) === '+';
  const pairs = lows.flatMap((low) => {
    const high = leastBy(startingIn(highs, low.start - 50, low.end + 50), (hit) => gapBetween(hit, low));
    if (!high || gapBetween(high, low) > 40) return [];
    const [left, right] = low.start <= high.start ? [low, high] : [high, low];
    // One end of "2-8 °C" is not the temperature, and a bare number is one only beside its label or a word.
    const isCut =
      RANGE_BEFORE.test(source.before(left, 12)) ||
      RANGE_AFTER.test(source.after(right, 12)) ||
      /\d/.test(source.slice({ start: left.end, end: right.start }));
    const isBare =
      !marked(low) &&
      !marked(high) &&
      !/^ ?\p{L}/u.test(source.after(right, 2)) &&
      !LABEL_BEFORE.test(source.before(left, 400));
    return isCut || isBare ? [] : [[low, high] as const];
  });
  const pair = leastBy(
    pairs,
    ([low, high]) => (low.unit || high.unit || low.isSpelled ? 0 : 1e6) + gapBetween(low, home),
  );
  if (!pair) {
    inquiry.record(`${path}.temperature_c`, `${[...new Set([min, max])].join('..')} ${unit}`, undefined, 'temperature');
    order.temperature = undefined;
    return;
  }
  if (min !== undefined) inquiry.record(`${path}.temperature_c.min`, min, pair[0], 'temperature');
  if (max !== undefined) inquiry.record(`${path}.temperature_c.max`, max, pair[1], 'temperature');
}
