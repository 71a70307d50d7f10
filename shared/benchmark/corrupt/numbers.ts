import { COLUMN, type Corruption, ordersOf, stopsOf, textOf, type Victim } from './corruption.ts';

/** One number in an answer, and how to put another in its place. */
interface Site {
  value: string;
  put(value: string): void;
}

type Finder = (victim: Victim) => Site[];

function sitesIn(holder: object | undefined, key: string | number, pattern: RegExp): Site[] {
  const cells = (holder ?? {}) as Record<string, string | undefined>;
  const text = cells[key] ?? '';
  const end = /^([^:]*): /.exec(text)?.[1]?.length;
  return [...text.slice(0, end).matchAll(pattern)].map(({ 0: value, index }) => ({
    value,
    put(other) {
      cells[key] = text.slice(0, index) + other + text.slice(index + value.length);
    },
  }));
}

const inStops =
  (column: number, pattern = /\d+/g): Finder =>
  (victim) =>
    stopsOf(victim).flatMap((stop) => sitesIn(stop, column, pattern));

const inGoods =
  (unit: string): Finder =>
  (victim) => {
    const pattern = new RegExp(`[\\d.]+(?=${unit})`, 'g');
    return ordersOf(victim).flatMap((order) => [
      ...(order.goods ?? []).flatMap((_, line) => sitesIn(order.goods, line, pattern)),
      ...sitesIn(order, 'total', pattern),
    ]);
  };

/** Where the critical numbers stand. */
export const NUMBERS = {
  postcode: inStops(COLUMN.postcode),
  'house number': inStops(COLUMN.street),
  time: inStops(COLUMN.time),
  quantity: inGoods(' (pallet|carton|crate|drum|ibc|roll|bag|piece|other|places)'),
  weight: inGoods(' (kg|t|lb|ton)\\b'),
  'loading metres': inGoods(' ldm'),
  dimension: inGoods('x| (mm|cm|m|in|ft)\\b'),
  temperature: (victim) => ordersOf(victim).flatMap((order) => sitesIn(order, 'temperature', /[\d.]+/g)),
  container: (victim) =>
    ordersOf(victim).flatMap(({ container }) => [0, 1, 2].flatMap((at) => sitesIn(container, at, /\d+/g))),
} satisfies Record<string, Finder>;

/** A model that misreads "fourteen" also reports its reading of the word wrongly. */
function replace({ answer }: Victim, site: Site, value: string): void {
  site.put(value);
  for (const row of answer.spelled ?? []) {
    row[1] = row[1].replace(site.value.startsWith('-') ? /-[\d.]+/g : /[\d.]+/g, (reading) =>
      reading === site.value ? value : reading,
    );
  }
}

/** One digit is another, changes places with the next, is lost or is doubled. */
export const wrongDigit =
  (find: Finder): Corruption =>
  (victim) => {
    const site = victim.pick(find(victim));
    const { index, 0: digit } = victim.pick([...site.value.matchAll(/\d/g)]);
    const [before, after] = [site.value.slice(0, index), site.value.slice(index + 1)];
    const misread = before + victim.pick([...'0123456789']) + after;
    const slips = [before + after.slice(0, 1) + digit + after.slice(1), before + after, before + digit + digit + after];
    replace(victim, site, victim.pick([misread, misread, misread, ...slips.filter(Boolean)]));
  };

export const wrongSign: Corruption = (victim) => {
  const site = victim.pick(ordersOf(victim).flatMap((order) => sitesIn(order, 'temperature', /[-+]?\d+/g)));
  replace(victim, site, String(-Number(site.value)));
};

/** Few cases hold a correction, so one is written into the message: "15 pallets, sorry, 18 pallets". */
export const addedCorrection: Corruption = (victim) => {
  const { pick, evidence } = victim;
  const [field, find] = pick([
    ['quantity', NUMBERS.quantity],
    ['weight_kg', NUMBERS.weight],
  ] as const);
  const site = pick(find(victim));
  const spans = Object.entries(evidence).filter(([path]) => path.endsWith(field));
  const { part, start, end } = pick(
    spans.flatMap(([, span]) => (span.text.replace(/\D/g, '') === site.value ? span : [])),
  );
  const old = String(Math.round(Number(site.value) * pick([0.6, 0.75, 0.9, 1.1, 1.25])));
  const unit =
    /^ ?\p{L}+/u.exec(victim.parts.find(({ name }) => name === part)?.text.slice(end, end + 20) ?? '')?.[0] ?? '';
  victim.added = { part, at: start, words: `${old}${unit}, sorry, ` };
  replace(victim, site, old);
};

const NEARBY = 80;
const FIGURE = /\d{1,3}(?:[.,' \u00a0]\d{3})+(?!\d)|\d+/g;
const DAY_OF_MONTH = inStops(COLUMN.day, /(?<=\d\d-)\d\d(?![\d-])/g);

/**
 * Takes a number of about the same size that stands in the message and nowhere in the answer. For a correction it
 * must stand near the right one or beside the same word, as "12" does in "14 pallets, not 12".
 */
export const otherNumber =
  (isCorrection: boolean): Corruption =>
  (victim) => {
    const { answer, pick } = victim;
    const text = textOf(victim);
    const used = new Set(JSON.stringify([answer.orders, answer.spelled]).match(/\d+/g)?.map(Number));
    const figures = [...text.matchAll(FIGURE)].map(({ 0: written, index }) => ({
      value: Number(written.replace(/\D/g, '')),
      index,
      next: /^ ?\p{L}+/u.exec(text.slice(index + written.length, index + written.length + 20))?.[0],
    }));
    const site = pick([...Object.values(NUMBERS), DAY_OF_MONTH].flatMap((find) => find(victim)));
    const right = figures.filter(({ value }) => value === Number(site.value));
    const { value } = pick(
      figures.filter((other) => {
        const ratio = other.value / Number(site.value);
        const isTied = right.some(
          ({ index, next }) => Math.abs(index - other.index) < NEARBY || (next && next === other.next),
        );
        return !used.has(other.value) && ratio >= 0.5 && ratio <= 2 && (isTied || !isCorrection);
      }),
    );
    replace(victim, site, String(value).padStart(site.value.startsWith('0') ? site.value.length : 0, '0'));
  };
