import type { Inquiry } from './inquiry.ts';
import type { Numeral, Unit } from './numerals.ts';
import { contains, gapBetween, leastBy, type Span, startingIn } from './source.ts';
import { type Amount, MEASURES, type Measure, type StatedLine } from './stated.ts';

const SIDES = ['length_cm', 'width_cm', 'height_cm'];
/** The measures of one line stand this close together. */
const REACH = 150;

function symbolOf(measure: Measure, { unit }: Amount): Unit | undefined {
  if (measure === 'weight_kg') return unit === 'ton' ? 't' : (unit as Unit);
  return unit === 'ldm' || unit === 'pallet' ? unit : undefined;
}

function candidatesFor(measure: Measure, amount: Amount, inquiry: Inquiry): Numeral[] {
  const symbol = symbolOf(measure, amount);
  const isCount = measure === 'quantity' || measure === 'pallet_places';
  // "33 pallets" may give the count and the places, and "EUR" is also a pallet.
  const twins = isCount ? inquiry.numeralsOf(amount.value, measure === 'quantity' ? 'pallet_places' : 'quantity') : [];
  return [...new Set([...inquiry.numeralsOf(amount.value, measure), ...twins])].filter((hit) => {
    if (hit.isThousandths && (symbol === 'kg' || symbol === 'lb' || isCount)) return false;
    if (!hit.unit || hit.unit === symbol) return true;
    return isCount && (hit.unit === 'pallet' || /^ ?EUR\b/.test(inquiry.source.after(hit, 5)));
  });
}

function checkDimensions(line: StatedLine, path: string, inquiry: Inquiry, home: Span): Span[] {
  const values = line.dimensions?.values ?? [];
  const [first = [], ...others] = values.filter(Boolean).map((value) => inquiry.numeralsOf(value, 'dimensions'));
  const chains = first.flatMap((start) => {
    const chain: Span[] = [start];
    for (const hits of others) {
      const last = chain.at(-1) ?? start;
      const near = startingIn(hits, last.start - REACH, last.end + REACH).filter((hit) => !chain.includes(hit));
      const next = leastBy(near, (hit) =>
        hit.start > last.start ? gapBetween(hit, last) : REACH + gapBetween(hit, last),
      );
      if (!next) return [];
      chain.push(next);
    }
    return [chain];
  });
  const spread = (chain: Span[]) => chain.reduce((sum, hit) => sum + gapBetween(hit, chain[0] ?? hit), 0);
  const chain = leastBy(chains, (one) => spread(one) * 100 + gapBetween(one[0] ?? home, home));
  if (values.some(Boolean) && !chain) {
    inquiry.record(`${path}.length_cm`, values.join('x'), undefined, 'dimensions');
    line.dimensions = undefined;
  }
  const sides = SIDES.filter((_, i) => values[i]);
  for (const [i, hit] of chain?.entries() ?? []) inquiry.record(`${path}.${sides[i]}`, '', hit, 'dimensions');
  return chain ?? [];
}

/**
 * Looks for a line's measures, the rarest first. A small number stands everywhere, so it needs its unit's symbol, or to
 * stand by the line's other measures where no other number has that symbol. `home` is where the order stands.
 */
export function checkLine(line: StatedLine, path: string, inquiry: Inquiry, home: Span): void {
  const { source } = inquiry;
  const found: Span[] = [];
  const stated = MEASURES.flatMap((measure) => {
    const amount = line[measure];
    return amount
      ? [{ measure, amount, rarity: amount.value >= 100 ? 0 : candidatesFor(measure, amount, inquiry).length }]
      : [];
  });
  const [rarest, ...others] = stated.sort((a, b) => a.rarity - b.rarity);
  const companions = others.map(({ measure, amount }) => candidatesFor(measure, amount, inquiry));

  function check(measure: Measure, amount: Amount): void {
    const symbol = symbolOf(measure, amount);
    const gap = (hit: Span) =>
      Math.min(
        ...found.map((other) =>
          contains(source.lineOf(other), hit) ? gapBetween(other, hit) / 10 : gapBetween(other, hit),
        ),
      );
    const isContested = () =>
      found.some((other) =>
        startingIn(inquiry.numerals, other.start - REACH, other.end + REACH).some(
          (rival) => symbol && rival.unit === symbol && !inquiry.useOf(rival) && contains(source.lineOf(other), rival),
        ),
      );
    const fits = (hit: Numeral) =>
      hit.isSpelled ||
      (symbol && hit.unit === symbol) ||
      found.length === 0 ||
      (!isContested() && (amount.value >= 100 || gap(hit) <= REACH));
    const lonely = (hit: Span) =>
      companions.filter((hits) => startingIn(hits, hit.start - 60, hit.end + 60).length === 0).length;
    const badness = (hit: Numeral) =>
      (found.length > 0 ? gap(hit) : lonely(hit) * 1000 + Math.sqrt(gapBetween(hit, home))) +
      (symbol && hit.unit === symbol ? 0 : 50) +
      (inquiry.useOf(hit) ? 30 : 0);
    const hit = leastBy(candidatesFor(measure, amount, inquiry).filter(fits), badness);
    if (inquiry.record(`${path}.${measure}`, `${amount.value} ${amount.unit}`, hit, measure) && hit) found.push(hit);
    else line[measure] = undefined;
  }

  const first = rarest && rarest.rarity === 0;
  if (first) check(rarest.measure, rarest.amount);
  found.push(...checkDimensions(line, path, inquiry, found[0] ?? home));
  for (const { measure, amount } of first ? others : stated) check(measure, amount);
  const description = leastBy(source.find(line.description ?? ''), (hit) => gapBetween(hit, found[0] ?? home));
  if (description) inquiry.evidence[`${path}.description`] = source.evidenceOf(description);
}
