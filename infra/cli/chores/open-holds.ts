import { pickupDayOf } from '../../../shared/domain/order.ts';
import type { Result } from '../../../shared/domain/result.ts';

/**
 * The holds that still need a person, the earliest pickup first. One without a date may be the most urgent, so it leads.
 * `closed` holds the ids that were resolved, or replaced by a replay.
 */
export function openHolds(results: Result[], closed: ReadonlySet<string>): Result[] {
  const followers = new Map<string, Result[]>();
  for (const result of results) {
    for (const id of result.relates_to) followers.set(id, [...(followers.get(id) ?? []), result]);
  }
  const firstDay = ({ orders }: Result) => orders.flatMap((order) => pickupDayOf(order) ?? []).sort()[0] ?? '';
  return results
    .filter(({ action, result_id }) => action === 'hold' && !closed.has(result_id))
    .filter((hold) => !isForgotten(hold) && !isCompleted(hold, followers.get(hold.result_id) ?? []))
    .map((hold) => ({ hold, day: firstDay(hold) }))
    .sort((a, b) => a.day.localeCompare(b.day))
    .map(({ hold }) => hold);
}

/** Only the stub of a forgotten message has no id of its own. */
export const isForgotten = ({ id, result_id }: Result): boolean => id === result_id;

/** Whether each of its orders went on in a later message, which was booked or is now the hold to look at. */
function isCompleted(hold: Result, followers: Result[]): boolean {
  if (hold.intent !== 'new_order' || hold.orders.length === 0) return false;
  // Two turns that arrive at once name each other, and must not hide each other.
  const heirs = followers.filter(
    ({ intent, action, result_id }) =>
      intent === 'new_order' && (action === 'book' || !hold.relates_to.includes(result_id)),
  );
  const carried = new Set(heirs.flatMap(({ orders }) => orders.map(({ order_id }) => order_id)));
  return hold.orders.every(({ order_id }) => carried.has(order_id));
}
