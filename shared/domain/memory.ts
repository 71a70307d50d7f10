import { dayOf, daysBetween } from './calendar.ts';
import { changesBetween } from './changes.ts';
import { concerns, couldBeOne, likeness, loadOf, referencesDiffer } from './load.ts';
import type { Order } from './order.ts';
import { held, type Reason, type Result } from './result.ts';

/** Another result, and whether the desk has taken its orders: booked, or entered by hand. */
export interface Known {
  key: string;
  result: Result;
  taken: boolean;
}

/** What another result's order is to one of this result's orders. */
export interface Tie extends Known {
  kind: 'completes' | 'repeats' | 'changes' | 'overtaken';
  mine: number;
  theirs: number;
}

/** After this long, a new message in a thread is not the answer to a hold. */
const OPEN_DAYS = 14;

export const isChange = ({ intent }: Pick<Result, 'intent'>): boolean =>
  intent === 'amendment' || intent === 'cancellation';

export const isNoEarlier = (a: string, b: string): boolean => Date.parse(a) >= Date.parse(b);

/** "Please cancel" names no order, and still means one. */
const ordersOf = (result: Result): Order[] =>
  isChange(result) && result.orders.length === 0 ? [{ order_id: '', stops: [] }] : result.orders;

/** Ties a result to the orders of its own conversation, which need no reference or date in common. */
export function threadTies(result: Result, turns: readonly Known[]): Tie[] {
  const booked = turns.filter((turn) => turn.result.action === 'book').flatMap((turn) => turn.result.orders);
  const isStillOpen = (other: Result, orderId: string) =>
    !booked.some(({ order_id }) => order_id === orderId) &&
    daysBetween(dayOf(other.received_at), dayOf(result.received_at)) <= OPEN_DAYS;

  return ordersOf(result).flatMap((order, mine) => {
    const load = loadOf(order);
    const drawsOn = (other: Result) =>
      Object.entries(result.evidence).some(
        ([path, { part }]) =>
          path.startsWith(`orders[${mine}].`) &&
          /goods|totals|reference|date/.test(path) &&
          part.startsWith(`turn:${other.result_id}:`),
      );
    return turns.flatMap((turn) =>
      ordersOf(turn.result).flatMap((theirOrder, theirs): Tie[] => {
        const other = loadOf(theirOrder);
        const tie = (kind: Tie['kind']) => [{ ...turn, kind, mine, theirs }];
        if (referencesDiffer(load, other)) return [];
        const isLater = isNoEarlier(turn.result.received_at, result.received_at);
        if (isChange(result)) return isLater && isChange(turn.result) ? [] : tie('changes');
        if (isChange(turn.result)) {
          return isLater && (!other.day || concerns(other, load) || !load.marks.reference) ? tie('overtaken') : [];
        }
        if (!isStillOpen(turn.result, theirOrder.order_id)) return [];
        if (!couldBeOne(load, other) && !drawsOn(turn.result)) return [];
        return tie(turn.taken ? 'repeats' : 'completes');
      }),
    );
  });
}

function reasonFor({ kind, mine, result }: Tie): Reason[] {
  const path = `orders[${mine}]`;
  if (kind === 'overtaken') {
    return [{ code: 'stale', path, message: `Its ${result.intent} got here first: ${result.result_id}.` }];
  }
  const how = result.action === 'book' ? 'booked' : 'entered by hand';
  return kind === 'repeats' ? [{ code: 'duplicate', path, message: `Already ${how}: ${result.result_id}.` }] : [];
}

/** For each order and kind the one likeliest tie. No two orders become the same earlier order. */
function likeliest(result: Result, ties: readonly Tie[]): Tie[] {
  const scored = ties.map((tie) => {
    const [mine, theirs] = [result.orders[tie.mine], tie.result.orders[tie.theirs]];
    const alike = mine && theirs ? likeness(loadOf(mine), loadOf(theirs)) : 0;
    const time = Date.parse(tie.result.received_at);
    const isAmended = isChange(tie.result) && tie.taken;
    return { tie, rank: [Number(isAmended), Number(tie.taken), alike, tie.kind === 'repeats' ? -time : time] };
  });
  scored.sort((a, b) => b.rank.map((value, i) => value - (a.rank[i] ?? 0)).find(Boolean) ?? 0);
  const chosen: Tie[] = [];
  for (const { tie } of scored) {
    const clashes = (other: Tie) =>
      other.kind === tie.kind && (other.mine === tie.mine || (tie.kind !== 'overtaken' && idOf(other) === idOf(tie)));
    if (!chosen.some(clashes)) chosen.push(tie);
  }
  return chosen;
}

const idOf = ({ result, theirs }: Tie): string | undefined => result.orders[theirs]?.order_id;

/** Holds what repeats a taken order or was overtaken, and gives an order that is known already its old id. */
export function withTies(result: Result, ties: readonly Tie[]): Result {
  if (ties.length === 0) return result;
  const chosen = likeliest(result, ties);
  const orders = result.orders.map((order, i) => {
    const own = chosen.filter(({ mine }) => mine === i);
    const tie = own.find(({ taken }) => taken) ?? own[0];
    return { ...order, order_id: (tie && idOf(tie)) ?? order.order_id };
  });
  const changes = chosen.flatMap(({ kind, mine, theirs, result: other }) => {
    const [before, after] = [other.orders[theirs], result.orders[mine]];
    const amends = kind === 'changes' && result.intent === 'amendment';
    return amends && before && after ? changesBetween(before, after, `orders[${mine}]`) : [];
  });
  // A hold may have been answered in several steps: all of them are completed.
  const completed = ties.filter(
    (tie) => tie.kind === 'completes' && orders.some((order) => order.order_id === idOf(tie)),
  );
  const related = [...result.relates_to, ...[...chosen, ...completed].map((tie) => tie.result.result_id)];
  const reasons = chosen.flatMap(reasonFor);
  return held(
    {
      ...result,
      relates_to: [...new Set(related)],
      orders,
      ...(changes.length > 0 && { changes }),
      ...(reasons.length > 0 && { reply: undefined }),
    },
    reasons,
  );
}
