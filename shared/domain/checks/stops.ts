import { PLACE_FIELDS, type Stated, type StatedStop } from '../stated.ts';
import { type Cue, says } from './cues.ts';
import { daySearch } from './day-search.ts';
import { checkDays } from './days.ts';
import type { Inquiry } from './inquiry.ts';
import { spansOf } from './passage.ts';
import { ownPassages, passageFinder, placeIn } from './passages.ts';
import { findPhrase } from './phrases.ts';
import { gapBetween, leastBy } from './source.ts';
import { type Stretch, stretchesOf } from './stretches.ts';
import { timeChecker } from './times.ts';

/** One label alone proves nothing, as a truck may load where it has unloaded. */
function isReversed(stops: readonly StatedStop[]): boolean {
  const isLabelled = (type: string, cue: Cue) =>
    stops.some((stop) => stop.type === type && says(stop.anchors[0] ?? '', cue, 'first'));
  return isLabelled('pickup', 'unloading') && isLabelled('delivery', 'loading');
}

/** Looks for each stop's place, reference, days and times at that stop, and takes out what does not stand there. */
export function checkStops(orders: readonly Stated[], customer: string, inquiry: Inquiry): Stretch[] {
  const { source, spelled } = inquiry;
  const passagesOf = passageFinder(source, orders, spelled, customer);
  const located = orders.map(({ stops, reference = '' }) => {
    const found = stops.map(passagesOf);
    const own = orders.length > 1 ? ownPassages(found, source.find(reference), source) : found;
    return stops.map((stop, i) => ({ stop, passages: own[i] ?? [] }));
  });
  const stretches = stretchesOf(source, located);

  for (const [i, stops] of located.entries()) {
    for (const [j, { stop, passages }] of stops.entries()) {
      const path = `orders[${i}].stops[${j}]`;
      const place = placeIn(passages);
      for (const span of passages.flatMap((passage) => spansOf(passage.place))) inquiry.take(span, 'name');
      for (const field of PLACE_FIELDS) {
        const value = stop[field];
        if (value && !inquiry.record(`${path}.${field}`, value, place[field], 'name', `at this ${stop.type}`)) {
          stop[field] = undefined;
        }
      }
      if (!stop.reference) continue;
      const near = passages[0]?.anchor ?? { start: 0, end: 0 };
      const hit = leastBy(findPhrase(source, stop.reference, spelled), (span) => gapBetween(span, near));
      if (!inquiry.record(`${path}.reference`, stop.reference, hit, 'name')) stop.reference = undefined;
    }
  }

  for (const [i, { stops }] of orders.entries()) {
    if (!isReversed(stops)) continue;
    const message = 'The model read a place of loading as the delivery, and one of unloading as the pickup.';
    inquiry.reasons.push({ code: 'not_in_source', path: `orders[${i}].stops`, message });
  }

  const all = stretches.flat();
  const search = daySearch(inquiry, all);
  for (const [i, own] of stretches.entries()) checkDays(own, `orders[${i}]`, search, inquiry);
  const checkTime = timeChecker(inquiry, all, search.inDigits);
  for (const [i, own] of stretches.entries()) {
    for (const [j, stretch] of own.entries()) checkTime(stretch, `orders[${i}].stops[${j}]`);
  }
  return all;
}
