import type { StatedStop } from '../stated.ts';
import { endOf, PARAGRAPH_BREAK, type Passage, spansOf } from './passage.ts';
import { contains, gapBetween, indexFrom, leastBy, type Source, type Span } from './source.ts';

/** The text in which a stop's day and time are looked for. */
export interface Stretch {
  stop: StatedStop;
  order: number;
  /** From each anchor to the end of its paragraph. */
  core: Span[];
  /** The same, and on to the next stop. */
  wide: Span[];
  /** The lines on which its anchors stand. */
  lines: Span[];
  /** What stands on those lines before the anchor: it may be meant for all stops. */
  leads: Span[];
}

const CORE_REACH = 400;
const WIDE_REACH = 600;

export function stretchesOf(
  source: Source,
  orders: readonly { stop: StatedStop; passages: Passage[] }[][],
): Stretch[][] {
  const all = [...new Set(orders.flat().flatMap(({ passages }) => passages))];
  const anchors = all.map(({ anchor }) => anchor).sort((a, b) => a.start - b.start);
  const placed = all
    .flatMap(({ anchor, place }) => (spansOf(place).length > 0 ? anchor : []))
    .sort((a, b) => a.start - b.start);

  function extentOf(passage: Passage, own: readonly Passage[]): { core: Span[]; wide: Span[] } {
    const { anchor, cells } = passage;
    if (cells) return { core: cells, wide: cells };
    const line = source.lineOf(anchor);
    const previous = anchors[indexFrom(anchors, anchor.start) - 1];
    const start = previous && previous.start >= line.start ? anchor.start : line.start;
    const from = endOf(passage);
    const isOthers = (other: Span) => !own.some((mine) => mine.anchor.start === other.start);
    const limitBy = (list: Span[]) => {
      const next = list.slice(indexFrom(list, from)).find(isOthers);
      const nextLine = next && source.lineOf(next);
      return nextLine && nextLine.start > from ? nextLine.start : (next?.start ?? Number.POSITIVE_INFINITY);
    };
    const limit = Math.min(limitBy(anchors), source.partAt(anchor).end);
    const rest = source.text.slice(from, from + CORE_REACH).split(PARAGRAPH_BREAK)[0] ?? '';
    const end = Math.min(limit, from + rest.length);
    const next = limitBy(placed);
    const isFollowed = next - from <= WIDE_REACH && next < source.partAt(anchor).end;
    return { core: [{ start, end }], wide: [{ start, end: isFollowed ? limit : end }] };
  }

  return orders.map((stops, order) =>
    stops.map(({ stop, passages }) => {
      const extents = passages.map((passage) => extentOf(passage, passages));
      return {
        stop,
        order,
        core: extents.flatMap(({ core }) => core),
        wide: extents.flatMap(({ wide }) => wide),
        lines: passages.flatMap(({ anchor, cells }) => (cells ? [] : source.lineOf(anchor))),
        leads: passages.map(({ anchor }) => ({ start: source.lineOf(anchor).start, end: anchor.start })),
      };
    }),
  );
}

export const isIn = (spans: readonly Span[], hit: Span): boolean => spans.some((span) => contains(span, hit));

export interface Search<T extends Span> {
  hits: readonly T[];
  /** Whether a span holds some other value of this kind. */
  hasRival(span: Span): boolean;
  /** Whether another stop has the same value. */
  isSharedWith(stop: StatedStop): boolean;
}

/**
 * The hit that supports a stop's day or time. One in the stop's own text does. One in nobody's text does if the stop's
 * own names no other. One at another stop does only in a shared line or table row, or between two stops of one kind.
 */
export function supportFor<T extends Span>(own: Stretch, all: readonly Stretch[], search: Search<T>): T | undefined {
  const { hits, hasRival, isSharedWith } = search;
  const inCore = hits.find((hit) => isIn(own.core, hit));
  if (inCore || own.core.some(hasRival)) return inCore;
  const inWide = hits.find((hit) => isIn(own.wide, hit));
  if (inWide || own.wide.some(hasRival)) return inWide;
  const isFree = (hit: T) =>
    all.every((other) => {
      if (other === own || !isIn(other.wide, hit)) return true;
      if (isSharedWith(other.stop))
        return other.stop.type === own.stop.type || !isIn(other.core, hit) || isIn(other.leads, hit);
      return !isIn(other.core, hit) || (other.order === own.order && isIn(own.lines, hit));
    });
  const distance = (hit: Span) => Math.min(...own.core.map((span) => gapBetween(span, hit)));
  return leastBy(hits.filter(isFree), distance);
}
