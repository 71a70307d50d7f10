import type { Measure } from '../stated.ts';
import { type Measured, REACH, symbolOf } from './goods.ts';
import type { Inquiry } from './inquiry.ts';
import type { Numeral } from './numerals.ts';
import { contains, gapBetween, type Span, startingIn } from './source.ts';

const labelOf = (words: string): RegExp =>
  new RegExp(`(?:^|[^\\d\\s] ?|[\\n\\t])(?:${words})\\p{L}*[.:)\\]]{0,2}\\s{1,2}$`, 'iu');
const PALLETS = 'pal|plt|skid|bancal|pedan';
/** A label directly before a number, or above it, is as good as its unit. One that follows a number is that number's. */
const LABELS: Record<Measure, RegExp> = {
  quantity: labelOf(`${PALLETS}|coll[io]|colis|bultos|pieces|qty|quantit|anzahl|menge|aantal|ilość`),
  weight_kg: labelOf('kg|lbs|wt|weight|gross|brut|gewicht|poids|peso|waga'),
  ldm: labelOf('ldm|lademeter|laadmeter|m[eè]tr'),
  pallet_places: labelOf(`${PALLETS}|stellpl`),
};

/**
 * A small number stands everywhere. One without its unit's symbol is no support if a number that nothing else
 * explains stands where this one should: by the line's other measures. Call it when every value has been looked for.
 */
export function isOutbid(
  { measure, amount, hit, description }: Measured,
  line: readonly Measured[],
  inquiry: Inquiry,
): boolean {
  const { source, numerals } = inquiry;
  const symbol = symbolOf(measure, amount);
  const head = /(?<![\d.,:/-])\d{1,3} $/.exec(source.before(hit, 5))?.[0] ?? '';
  const isTail =
    head && /^\d{3}(?!\d)/.test(source.slice(hit)) && !inquiry.useOf({ ...hit, start: hit.start - head.length });
  if (isTail && measure === 'weight_kg') return true;
  if (hit.isSpelled || (symbol && hit.unit === symbol) || LABELS[measure].test(source.before(hit, 24))) return false;

  const others = line.flatMap((other) => (other.hit === hit ? [] : other.hit));
  const own = source.lineOf(hit);
  const isWithMeasures = others.some((other) => contains(own, other));
  const mates = description && (!isWithMeasures || contains(own, description)) ? [...others, description] : others;
  const distance = (span: Span) => Math.min(...mates.map((mate) => gapBetween(mate, span)));
  const hasWord = (span: Span) => /^ ?\p{L}{3}/u.test(source.after(span, 4));
  const rows = mates.map((mate) => source.lineOf(mate));
  const isTogether = rows.some((row) => contains(row, hit));
  if (others.length > 0 && !isTogether && amount.value < 100 && distance(hit) > 3 * REACH && !hasWord(hit)) return true;
  const isCell = source.before(hit, 1) === '\t' || source.after(hit, 1) === '\t';
  // What stands again beside this number is what it corrects: "9, not 8".
  const beside = startingIn(numerals, Math.max(hit.start - 40, own.start), Math.min(hit.end + 20, own.end));
  const isRepeated = (rival: Numeral) =>
    [...line.map((one) => one.hit), ...beside].some(
      (other) => source.slice(other) === source.slice(rival) && other.start !== rival.start,
    );
  const isRival = (rival: Numeral) => {
    if (inquiry.useOf(rival) || rival.value === 0 || rival.value === amount.value || isRepeated(rival)) return false;
    if (rival.isThousandths && measure !== 'ldm') return false;
    if (rival.unit) return rival.unit === symbol && amount.value < 100;
    if (isTogether) return hasWord(rival) && !hasWord(hit) && !isCell && distance(rival) < distance(hit);
    return Math.max(rival.value, amount.value, 100) / Math.max(Math.min(rival.value, amount.value), 10) < 20;
  };
  const within = (reach: number) => rows.flatMap(({ start, end }) => startingIn(numerals, start - reach, end + reach));
  const isFar = others.length > 0 && !isTogether && distance(hit) > REACH;
  const labelled = within(measure === 'weight_kg' ? 2 * REACH : isTogether ? 0 : REACH).filter(({ unit }) => unit);
  return [...within(isFar ? REACH / 3 : 0), ...labelled].some(isRival);
}
