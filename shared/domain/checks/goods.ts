import { type Amount, MEASURES, type Measure, type StatedLine } from '../stated.ts';
import type { Inquiry } from './inquiry.ts';
import type { Numeral, Unit } from './numerals.ts';
import { contains, gapBetween, leastBy, type Span, startingIn } from './source.ts';

const SIDES = ['length_cm', 'width_cm', 'height_cm'];
/** The measures of one line stand this close together. */
export const REACH = 150;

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
