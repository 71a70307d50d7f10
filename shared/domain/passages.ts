// Which text belongs to which stop. The model names the words with which a stop's passage begins. The address must
// follow them closely, with no other address in between: that keeps out the signature and the other stops.
import { fold } from './fold.ts';
import { findPhrase, type Spelled } from './phrases.ts';
import { contains, leastBy, overlaps, type Source, type Span, startingIn } from './source.ts';
import { PLACE_FIELDS, type PlaceField, type Stated, type StatedStop } from './stated.ts';

export type Place = Partial<Record<PlaceField, Span>>;

export interface Passage {
  anchor: Span;
  place: Place;
  /** Where the anchor heads a column of a table: the cells below it. */
  cells?: Span[];
}

/** How many letters may stand before or within an address. */
const SLACK = { lead: 200, within: 110, acrossParagraphs: 60 };
const REACH = 900;
export const PARAGRAPH_BREAK = /\n[> \t\r]*\n/;

/** A postcode beside a town, as most countries write it. */
export const POSTAL_LINE =
  /(?<![\d./:#+]|\d[-,]|\d )(?:\d{5}|(?!20[2-4]\d)\d{4}(?: ?[A-Z]{2}|-\d{3})?|\d\d-\d{3}|\d{3} \d\d) \p{Lu}(?:\p{Ll}{2}|\p{Lu}{3})|\b[A-Z]{1,2}\d[A-Z\d]? \d[A-Z]{2}\b|\b[A-Z]\d[A-Z] \d[A-Z]\d\b|\p{L}, [A-Z]{2},? \d{5}\b|\b(?:NSW|VIC|QLD|WA|SA) \d{4}\b/gu;

export const spansOf = (place: Place): Span[] => Object.values(place);
const sizeOf = ({ place }: Passage): number => spansOf(place).length;
export const endOf = ({ anchor, place }: Passage): number =>
  Math.max(anchor.end, ...spansOf(place).map(({ end }) => end));

function cellsOf(source: Source, line: Span): Span[] {
  const breaks = source.matches(/\t| {3,}/g, line);
  return [{ end: line.start }, ...breaks].map(({ end }, i) => ({ start: end, end: breaks[i]?.start ?? line.end }));
}

function columnUnder(source: Source, anchor: Span): Span[] {
  let line = source.lineOf(anchor);
  const head = cellsOf(source, line);
  const column = head.findIndex((cell) => contains(cell, anchor));
  const cells = head.slice(column, column + 1);
  const { end } = source.partAt(anchor);
  for (let odd = 0; head.length > 1 && odd < 3 && line.end < end && cells.length < 150; ) {
    line = source.lineOf({ start: line.end + 1, end: line.end + 1 });
    const row = cellsOf(source, line);
    // One heading may span a label and its value, and a first column of labels may have none.
    const width = Math.max(Math.floor(row.length / head.length), 1);
    const first = column * width + Math.max(row.length - width * head.length, 0);
    cells.push(...row.slice(first, first + width));
    odd = row.length > 1 ? 0 : odd + 1;
  }
  return cells.length > 1 ? cells : [];
}

/** Finds the passages of every stop of a message. */
export function passageFinder(
  source: Source,
  orders: readonly Stated[],
  spelled: Spelled,
): (stop: StatedStop) => Passage[] {
  const stops = orders.flatMap((order) => order.stops);
  const hitsOf = (value: string | undefined, field: PlaceField) =>
    value ? findPhrase(source, value, spelled, field === 'postcode') : [];
  const addresses = (['company', 'street', 'postcode'] as const)
    .flatMap((field) => [...new Set(stops.map((stop) => stop[field]))].flatMap((value) => hitsOf(value, field)))
    .sort((a, b) => a.start - b.start);
  const references = [...orders, ...stops].flatMap(({ reference }) => (reference ? source.find(reference) : []));
  const hasPostalLine = (span: Span, known: Span[]) =>
    source.matches(POSTAL_LINE, span).some((hit) => !known.some((other) => overlaps(other, hit)));

  function passagesOf(stop: StatedStop): Passage[] {
    const hits = PLACE_FIELDS.map((field) => [field, hitsOf(stop[field], field)] as const);
    const isOwn = (span: Span) =>
      hits.some(([, own]) => startingIn(own, span.start - 100, span.end).some((hit) => overlaps(hit, span)));

    function isPassable(gap: Span, slack: number): boolean {
      const text = source.slice(gap);
      const letters = text.replace(/\P{L}/gu, '').length;
      if (letters > (PARAGRAPH_BREAK.test(text) ? SLACK.acrossParagraphs : slack) || text.includes('\f')) return false;
      return startingIn(addresses, gap.start, gap.end).every(isOwn) && !hasPostalLine(gap, references);
    }

    /** The first hit of each field. A town that is also in the company's name is looked for again. */
    function firstHits(within: (own: Span[]) => Span[]): [PlaceField, Span][] {
      const found: [PlaceField, Span][] = [];
      for (const [field, own] of hits) {
        const [first, ...later] = within(own);
        const isFree = (hit: Span) => !found.some(([, other]) => overlaps(hit, other));
        const hit =
          first && (isFree(first) ? first : later.find((next) => next.start - first.end < 120 && isFree(next)));
        if (first && (hit || field !== 'postcode')) found.push([field, hit ?? first]);
      }
      return found.sort(([, a], [, b]) => a.start - b.start);
    }

    function following(anchor: Span): Passage {
      const place: Place = {};
      let end = anchor.end;
      // An anchor taken from the middle of a name still stands for all of it.
      const from = (own: Span[]) =>
        startingIn(own, anchor.start - 60, anchor.end + REACH).filter((hit) => hit.end > anchor.start);
      for (const [field, hit] of firstHits(from)) {
        const slack = end === anchor.end ? SLACK.lead : SLACK.within;
        if (hit.start > end && !isPassable({ start: end, end: hit.start }, slack)) break;
        place[field] = hit;
        end = Math.max(end, hit.end);
      }
      return { anchor, place };
    }

    function below(anchor: Span): Passage {
      const cells = columnUnder(source, anchor);
      const found = firstHits((own) => cells.flatMap((cell) => startingIn(own, cell.start, cell.end)));
      const last = cells.findIndex((cell) => contains(cell, found.at(-1)?.[1] ?? anchor));
      return { anchor, place: Object.fromEntries(found), cells: cells.slice(0, last + 8) };
    }

    function bestFor(words: string): Passage[] {
      const wanted = hits.filter(([field]) => stop[field]).length;
      const all = findPhrase(source, words, []).map((anchor) => {
        const straight = following(anchor);
        const line = source.lineOf(anchor);
        if (sizeOf(straight) === wanted && endOf(straight) <= line.end) return straight;
        const isHeading = (other: StatedStop) =>
          other.anchors[0] !== words &&
          startingIn(source.find(other.anchors[0] ?? ''), line.start, line.end).length > 0;
        const column = /\t| {3}/.test(source.slice(line)) && stops.some(isHeading) ? below(anchor) : undefined;
        return column?.cells?.length && sizeOf(column) >= sizeOf(straight) ? column : straight;
      });
      const most = Math.max(...all.map(sizeOf));
      const best = all.filter((passage) => sizeOf(passage) === most);
      // Of two anchors before one address, the nearer is meant.
      return most === 0
        ? best
        : best.filter((passage, i) => endOf(best[i + 1] ?? passage) !== endOf(passage) || !best[i + 1]);
    }

    const [main = [], ...more] = stop.anchors.slice(0, 8).map(bestFor);
    // An address further down, such as the signature's, cannot stand in for one that follows the label itself.
    const isTaken = (passage: Passage) => {
      const rest = source.after(passage.anchor, 160).split(PARAGRAPH_BREAK)[0] ?? '';
      const head = { start: passage.anchor.end, end: passage.anchor.end + rest.length };
      const next = startingIn(addresses, head.start, head.end).find((hit) => !isOwn(hit));
      return (
        !passage.place.postcode &&
        hasPostalLine({ ...head, end: next?.start ?? head.end }, [...references, ...addresses])
      );
    };
    const label = main.length > 0 && main.every(isTaken) ? main[0]?.anchor : undefined;
    const standsIn = ({ anchor, place }: Passage) =>
      label && place.postcode && anchor.start > label.start && anchor.start < source.partAt(label).end;
    return [...main, ...more.flat().filter((passage) => !standsIn(passage))];
  }

  const known = new Map<string, Passage[]>();
  return (stop) => {
    const site = [...stop.anchors, ...PLACE_FIELDS.map((field) => stop[field] ?? '')].map(fold).join('|');
    if (!known.has(site)) known.set(site, passagesOf(stop));
    return known.get(site) ?? [];
  };
}

/** Each field from the passage that holds most of the address. */
export function placeIn(passages: readonly Passage[]): Place {
  const fullestLast = passages.toReversed().sort((a, b) => sizeOf(a) - sizeOf(b));
  return Object.assign({}, ...fullestLast.map(({ place }) => place));
}

/** In a list of orders one address recurs. An order's own is the one beside what only that order has. */
export function ownPassages(stops: Passage[][], reference: Span[], source: Source): Passage[][] {
  const fullest = stops.map((passages) =>
    passages.filter((one) => sizeOf(one) > 0 && sizeOf(one) === Math.max(...passages.map(sizeOf))),
  );
  const unique = fullest.findIndex((passages) => passages.length === 1);
  const passage = fullest[unique]?.[0];
  const home = passage ? (spansOf(passage.place)[0] as Span) : reference.length === 1 && reference[0];
  if (!home) return stops;
  const line = source.lineOf(home);
  return stops.map((passages, i) => {
    const rivals = fullest[i] ?? [];
    const isOnItsSide = ({ anchor }: Passage) => contains(line, anchor) || anchor.start < home.start === i < unique;
    const own = leastBy(rivals.filter(isOnItsSide), ({ anchor }) =>
      contains(line, anchor) ? 0 : Math.abs(anchor.start - home.start),
    );
    return own ? passages.filter((other) => other === own || !rivals.includes(other)) : passages;
  });
}
