import { type Amount, MEASURES, type Measure, type StatedLine } from '../stated.ts';
import type { Inquiry } from './inquiry.ts';
import type { Numeral, Unit } from './numerals.ts';
import { contains, gapBetween, leastBy, type Span, startingIn } from './source.ts';

const SIDES = ['length_cm', 'width_cm', 'height_cm'];
/** The measures of one line stand this close together. */
const REACH = 150;

const labelOf = (words: string): RegExp =>
  new RegExp(`(?:^|[^\\d\\s] ?|[\\n\\t])(?:${words})\\p{L}*[.:)\\]]{0,2}\\s{1,2}$`, 'iu');
const PALLETS = 'pal|plt|skid|bancal|pedan';
/** A label directly before a number, or above it, is as good as its unit. One that follows a number is that number's. */
const LABELS: Record<Measure, RegExp> = {
  quantity: labelOf(`${PALLETS}|coll[io]|colis|bultos|pieces|qty|quantit|anzahl|menge|aantal|ilość`),
  weight_kg: labelOf('kg|lbs|wt|weight|gross|brut|gewicht|poids|peso|waga'),
  ldm: labelOf('ldm|lademeter|laadmeter'),
  pallet_places: labelOf(`${PALLETS}|stellpl`),
};

/** A measure of a goods line, and the number that was taken for it. */
export interface Measured {
  measure: Measure;
  amount: Amount;
  hit: Numeral;
  /** Where the line's description stands. */
  description?: Span;
}

export function symbolOf(measure: Measure, { unit }: Amount): Unit | undefined {
  if (measure === 'weight_kg') return unit === 'ton' ? 't' : (unit as Unit);
  return unit === 'ldm' || unit === 'pallet' ? unit : undefined;
}

function candidatesFor(measure: Measure, amount: Amount, inquiry: Inquiry): Numeral[] {
  const symbol = symbolOf(measure, amount);
  const isCount = measure === 'quantity' || measure === 'pallet_places';
  // "33 pallets" may give the count and the places, and "EUR" is also a pallet.
  const twins = isCount ? inquiry.numeralsOf(amount.value, measure === 'quantity' ? 'pallet_places' : 'quantity') : [];
  return [...new Set([...inquiry.numeralsOf(amount.value, measure), ...twins])].filter((hit) => {
    // "8,000 pallets" and "850,000 kg" are an ERP's three decimals, since no truck carries the other reading.
    const mayBeGrouped = amount.value < 100 && amount.unit !== 'pallet' && amount.unit !== 'places';
    if (hit.isThousandths && mayBeGrouped && (symbol === 'kg' || symbol === 'lb' || isCount)) return false;
    if (!hit.unit || hit.unit === symbol) return true;
    return isCount && (hit.unit === 'pallet' || /^ ?EUR\b/.test(inquiry.source.after(hit, 5)));
  });
}

function checkDimensions(line: StatedLine, path: string, inquiry: Inquiry, home: Span): void {
  if (!line.dimensions) return;
  const { source } = inquiry;
  const { values } = line.dimensions;
  const [first = [], ...others] = values.map((value) => inquiry.numeralsOf(value, 'dimensions'));
  const chains = first.flatMap((start) => {
    const chain: Span[] = [start];
    for (const hits of others) {
      const last = chain.at(-1) ?? start;
      const near = startingIn(hits, last.start - REACH, last.end + REACH).filter((hit) => !chain.includes(hit));
      const next = leastBy(near, (hit) => gapBetween(hit, last) + (hit.start > last.start ? 0 : REACH));
      if (!next) return [];
      chain.push(next);
    }
    // "120x80x150" is read whole or not at all.
    const isCut = (hit: Span) => {
      const [tail] = /^ ?(?:[cm]?m|in|")? ?[x×*] ?(?=\d)/i.exec(source.after(hit, 9)) ?? [];
      return tail !== undefined && !chain.some(({ start }) => start === hit.end + tail.length);
    };
    const isLone = (hit: Span) => chain.every((other) => other === hit || gapBetween(other, hit) > 12);
    const isProduct = chain.some((hit) => /[x×*] ?$/i.test(source.before(hit, 2)) && /\d/.test(source.before(hit, 7)));
    const isFirstStray = isProduct && isLone(start) && /\d\D{1,6}$/.test(source.before(chain[1] ?? start, 7));
    return chain.some(isCut) || isFirstStray ? [] : [chain];
  });
  const spread = (chain: Span[]) => chain.reduce((sum, hit) => sum + gapBetween(hit, chain[0] ?? hit), 0);
  const chain = leastBy(chains, (one) => spread(one) * 100 + gapBetween(one[0] ?? home, home));
  if (!chain) {
    inquiry.record(`${path}.length_cm`, values.join('x'), undefined, 'dimensions');
    line.dimensions = undefined;
  }
  for (const [i, hit] of chain?.entries() ?? []) {
    if (values[i]) inquiry.record(`${path}.${SIDES[i]}`, '', hit, 'dimensions');
  }
}

/** Looks for a line's measures where most of them stand together, near `home`, which is where its order stands. */
export function checkLine(line: StatedLine, path: string, inquiry: Inquiry, home: Span): Measured[] {
  const { source } = inquiry;
  const stated = MEASURES.flatMap((measure) => {
    const amount = line[measure];
    return amount ? [{ measure, amount, hits: candidatesFor(measure, amount, inquiry) }] : [];
  }).sort((a, b) => Number(!a.amount.value) - Number(!b.amount.value) || a.hits.length - b.hits.length);
  const found: Measured[] = [];

  for (const { measure, amount, hits } of stated) {
    const symbol = symbolOf(measure, amount);
    const first = found.find((one) => one.amount.value > 0);
    const row = first && source.lineOf(first.hit);
    const isApartFrom = (hit: Span) => (other: { hits: Numeral[] }) =>
      !startingIn(other.hits, hit.start - 60, hit.end + 60).some(({ start }) => start !== hit.start);
    const distance = (hit: Span) =>
      first && row
        ? contains(row, hit)
          ? gapBetween(first.hit, hit) / 10
          : gapBetween(first.hit, hit) + 20
        : stated.filter(isApartFrom(hit)).length * 1000 + Math.sqrt(gapBetween(hit, home));
    const badness = (hit: Numeral) =>
      distance(hit) +
      (hit.isSpelled || (symbol && hit.unit === symbol) ? 0 : 2 * REACH) +
      (inquiry.useOf(hit) ? 30 : 0);
    const hit = leastBy(first ? candidatesFor(measure, amount, inquiry) : hits, badness);
    // A printed zero states nothing, so it needs no evidence. It must stand there all the same.
    if (amount.value > 0 || !hit) inquiry.record(`${path}.${measure}`, `${amount.value} ${amount.unit}`, hit, measure);
    if (hit) found.push({ measure, amount, hit });
    if (!hit || amount.value === 0) line[measure] = undefined;
  }

  const near = found[0]?.hit ?? home;
  checkDimensions(line, path, inquiry, near);
  const description = leastBy(source.find(line.description ?? ''), (hit) => gapBetween(hit, near));
  if (description) inquiry.evidence[`${path}.description`] = source.evidenceOf(description);
  return found.map((one) => ({ ...one, description }));
}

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
  const mates = description ? [...others, description] : others;
  const distance = (span: Span) => Math.min(...mates.map((mate) => gapBetween(mate, span)));
  const hasWord = (span: Span) => /^ ?\p{L}{3}/u.test(source.after(span, 4));
  const rows = mates.map((mate) => source.lineOf(mate));
  const isTogether = rows.some((row) => contains(row, hit));
  if (others.length > 0 && !isTogether && amount.value < 100 && distance(hit) > 3 * REACH && !hasWord(hit)) return true;
  const isCell = source.before(hit, 1) === '\t' || source.after(hit, 1) === '\t';
  // What stands again beside this number is what it corrects: "9, not 8".
  const beside = startingIn(numerals, hit.end, Math.min(hit.end + 20, source.lineOf(hit).end));
  const isRepeated = (rival: Numeral) =>
    [...line.map((one) => one.hit), ...beside].some(
      ({ value, start }) => value === rival.value && start !== rival.start,
    );
  const isRival = (rival: Numeral) => {
    if (inquiry.useOf(rival) || rival.value === 0 || rival.isThousandths || isRepeated(rival)) return false;
    if (rival.unit) return rival.unit === symbol && amount.value < 100;
    if (isTogether) return hasWord(rival) && !hasWord(hit) && !isCell && distance(rival) < distance(hit);
    return Math.max(rival.value, amount.value, 100) / Math.max(Math.min(rival.value, amount.value), 10) < 20;
  };
  const within = (reach: number) => rows.flatMap(({ start, end }) => startingIn(numerals, start - reach, end + reach));
  const isFar = others.length > 0 && !isTogether && distance(hit) > REACH;
  const labelled = within(measure === 'weight_kg' ? 2 * REACH : isTogether ? 0 : REACH).filter(({ unit }) => unit);
  return [...within(isFar ? REACH / 3 : 0), ...labelled].some(isRival);
}
