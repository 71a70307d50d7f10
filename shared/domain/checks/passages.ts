// Which text belongs to which stop. The model names the words with which a stop's passage begins. The address must
// follow them closely, with no other address in between: that keeps out the signature and the other stops.

import { fold, wordsOf } from '../fold.ts';
import { PLACE_FIELDS, type PlaceField, type Stated, type StatedStop } from '../stated.ts';
import { cellsOf, columnUnder } from './columns.ts';
import { endOf, isClose, type Passage, type Place, SLACK, sizeOf, spansOf } from './passage.ts';
import { findPhrase } from './phrases.ts';
import { POSTAL_LINE, postcodesIn } from './postal.ts';
import { withoutSignature } from './signature.ts';
import { contains, leastBy, overlaps, type Source, type Span, startingIn } from './source.ts';
import type { Spelled } from './spelled.ts';

const REACH = 900;
const MOST_COLUMNS = 20;

/** Finds the passages of every stop of a message. */
export function passageFinder(
  source: Source,
  orders: readonly Stated[],
  spelled: Spelled,
  customer: string,
): (stop: StatedStop) => Passage[] {
  const stops = orders.flatMap((order) => order.stops);
  const hitsOf = (value: string | undefined, field: PlaceField) =>
    value ? findPhrase(source, value, spelled, field === 'postcode') : [];
  const addresses = (['company', 'street', 'postcode'] as const)
    .flatMap((field) => [...new Set(stops.map((stop) => stop[field]))].flatMap((value) => hitsOf(value, field)))
    .sort((a, b) => a.start - b.start);
  const anchors = [...new Set(stops.flatMap((stop) => stop.anchors))]
    .flatMap((words) => source.find(words).map((hit) => ({ ...hit, words })))
    .sort((a, b) => a.start - b.start);
  const references = [...orders, ...stops].flatMap(({ reference }) => (reference ? source.find(reference) : []));
  const senderNames = source.find(wordsOf(customer).find((word) => word.length > 2) ?? customer);

  function passagesOf(stop: StatedStop): Passage[] {
    const hits = PLACE_FIELDS.map((field) => [field, hitsOf(stop[field], field)] as const);
    const others = anchors.filter(({ words }) => !stop.anchors.includes(words));
    const isOwn = (span: Span) =>
      hits.some(([, own]) => startingIn(own, span.start - 100, span.end).some((hit) => overlaps(hit, span)));

    // Another postcode ends the address, also where it stands before the stop's own town.
    const hasPostcode = (gap: Span) =>
      postcodesIn(source, POSTAL_LINE, { ...gap, end: gap.end + (stop.postcode ? 6 : 0) }).some(
        (code) => contains(gap, code) && !references.some((other) => contains(other, code)),
      );
    const isPassable = (gap: Span, slack: number) =>
      isClose(source, gap, slack) && startingIn(addresses, gap.start, gap.end).every(isOwn) && !hasPostcode(gap);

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
      // A town that is named in the company's name alone.
      const [inName] =
        place.company && !place.city
          ? startingIn(hitsOf(stop.city, 'city'), place.company.start, place.company.end)
          : [];
      return { anchor, place: inName ? { ...place, city: inName } : place };
    }

    function below(anchor: Span, headings: Span[]): Passage {
      const cells = columnUnder(source, anchor, headings);
      const found = firstHits((own) => cells.flatMap((cell) => startingIn(own, cell.start, cell.end)));
      const last = cells.findIndex((cell) => contains(cell, found.at(-1)?.[1] ?? anchor));
      return { anchor, place: Object.fromEntries(found), cells: cells.slice(0, last + 8) };
    }

    /** Where each order has a column, the anchor is the label of a row. */
    function besideLabel(anchor: Span, line: Span, headings: Span[]): Passage | undefined {
      const [label, ...cells] = cellsOf(source, line);
      const isTable = cells.length >= 2 && cells.length <= MOST_COLUMNS && headings.length === 0;
      if (!isTable || !label || !contains(label, anchor)) return undefined;
      const fullest = leastBy(
        cells.map((cell) => below(cell, cells)),
        (column) => -sizeOf(column),
      );
      return fullest && { ...fullest, anchor };
    }

    function bestFor(words: string): Passage[] {
      const wanted = hits.filter(([field]) => stop[field]).length;
      const all = findPhrase(source, words, []).map((anchor) => {
        const straight = following(anchor);
        const line = source.lineOf(anchor);
        // In a list, the rows below are other orders.
        if (sizeOf(straight) === wanted && endOf(straight) <= line.end && orders.length > 1) return straight;
        // Beside a heading there may be another stop's heading, or one line up or down its first words.
        const beside = startingIn(others, line.start, line.end);
        const near = source.lineOf({ start: Math.max(line.start - 1, 0), end: line.end + 1 });
        const headings =
          beside.length > 0 || sizeOf(straight) === wanted ? beside : startingIn(others, near.start, near.end);
        const column = besideLabel(anchor, line, beside) ?? (headings.length > 0 ? below(anchor, headings) : undefined);
        return column?.cells?.length && sizeOf(column) >= sizeOf(straight) + (beside.length > 0 ? 0 : 1)
          ? column
          : straight;
      });
      const most = Math.max(...all.map(sizeOf));
      const best = all.filter((passage) => sizeOf(passage) === most);
      // Of two anchors before one address, the nearer is meant.
      return most === 0
        ? best
        : best.filter((passage, i) => endOf(best[i + 1] ?? passage) !== endOf(passage) || !best[i + 1]);
    }

    const [main = [], ...more] = stop.anchors
      .slice(0, 8)
      .map((words) => bestFor(words).map((passage) => ({ ...passage, words })));
    const known = [...references, ...hits.flatMap(([, own]) => own)];
    return [...main, ...withoutSignature(source, main, more.flat(), { others, known, senderNames })];
  }

  const bySite = new Map<string, Passage[]>();
  return (stop) => {
    const site = [...stop.anchors, ...PLACE_FIELDS.map((field) => stop[field] ?? '')].map(fold).join('|');
    if (!bySite.has(site)) bySite.set(site, passagesOf(stop));
    return bySite.get(site) ?? [];
  };
}

/** Each field from the passage that holds most of the address. */
export function placeIn(passages: readonly Passage[]): Place {
  const fullestLast = passages.toReversed().sort((a, b) => sizeOf(a) - sizeOf(b));
  return Object.assign({}, ...fullestLast.map(({ place }) => place));
}

/** In a list of orders one address recurs. An order's own is the one beside what only that order has. */
export function ownPassages(stops: Passage[][], reference: Span[], source: Source): Passage[][] {
  const fullest = stops.map((passages) => {
    const best = leastBy(passages, (one) => -sizeOf(one));
    return passages.filter(
      (one) => best && sizeOf(one) > 0 && sizeOf(one) === sizeOf(best) && one.words === best.words,
    );
  });
  const unique = fullest.findIndex((passages) => passages.length === 1);
  const passage = fullest[unique]?.[0];
  const [number] = reference.length === 1 ? reference : [];
  const isInRow = number && fullest.flat().some(({ anchor }) => contains(source.lineOf(number), anchor));
  const home = passage && !isInRow ? (spansOf(passage.place)[0] as Span) : number;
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
