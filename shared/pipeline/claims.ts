// Orders that may be copies of each other meet in a queue in the bucket, one for each reference and one for each
// pickup day and town. A message joins its queues in sorted order, and at each waits for those ahead that concern it.
// Waiting means finishing their stored draft, so a crash blocks nobody, and the order of the queues rules out a circle.
import { dayOf } from '../domain/calendar.ts';
import { concerns, isSameFreight, type Load, loadOf, meetingPlaces, repeats } from '../domain/load.ts';
import { isChange, isNoEarlier, type Known, type Tie, withTies } from '../domain/memory.ts';
import type { Order } from '../domain/order.ts';
import type { Intent, Result } from '../domain/result.ts';
import { lastOf } from './chain.ts';
import { nameFor, sha } from './hash.ts';
import { draftKey, FOLDERS } from './keys.ts';
import { knownOf } from './known.ts';
import { getJson, putOnce, type Store } from './store.ts';

/** A decision that others may already rely on. Whoever finishes it comes to the same result. */
export interface Draft {
  key: string;
  result: Result;
  loads: Load[];
  /** To the message's own conversation. */
  ties: Omit<Tie, 'result'>[];
}

/** A message in a queue. Each link of the queue's chain lists all of them so far. */
interface Claim {
  result_id: string;
  key: string;
  intent: Intent;
  received_at: string;
  /** By the order's index. */
  loads: Record<number, Load>;
}

/** Claims outlive a forgotten message, so they hold no word of it. */
export function hashedLoad(order: Order, further: boolean): Load {
  const { customer, marks, ...rest } = loadOf(order, further);
  const hashed = Object.entries(marks).map(([mark, value]) => [mark, sha(value)]);
  return { ...rest, customer: customer.map((key) => sha(key)), marks: Object.fromEntries(hashed) };
}

function kindOfTie(mine: Claim, load: Load, other: Claim, theirs: Load): Tie['kind'] | undefined {
  const isLater = isNoEarlier(other.received_at, mine.received_at);
  if (isChange(mine)) return concerns(load, theirs) && !(isLater && isChange(other)) ? 'changes' : undefined;
  if (isChange(other) && isLater && concerns(theirs, load)) return 'overtaken';
  return other.intent !== 'cancellation' && repeats(load, theirs, dayOf(mine.received_at)) ? 'repeats' : undefined;
}

/** The ties to those ahead, and whether one of them is taken and stands for all of this claim's freight. */
async function meet(mine: Claim, ahead: Claim[], store: Store): Promise<{ ties: Tie[]; isCovered: boolean }> {
  const ties: Tie[] = [];
  for (const other of ahead) {
    const pairs = Object.entries(mine.loads).flatMap(([i, load]) =>
      Object.entries(other.loads).flatMap(([j, theirs]) => {
        const kind = kindOfTie(mine, load, other, theirs);
        return kind ? [{ kind, mine: Number(i), theirs: Number(j) }] : [];
      }),
    );
    const covers =
      !isChange(mine) &&
      !isChange(other) &&
      Object.values(mine.loads).every((load) =>
        Object.values(other.loads).some((theirs) => isSameFreight(load, theirs)),
      );
    const known = (covers || pairs.length > 0) && (await settle(other, store));
    if (!known) continue;
    ties.push(...pairs.filter(({ kind }) => known.taken || kind !== 'repeats').map((pair) => ({ ...known, ...pair })));
    if (covers && known.taken) return { ties, isCovered: true };
  }
  return { ties, isCovered: false };
}

async function join(queue: string, mine: Claim, store: Store): Promise<Tie[]> {
  const keyAt = (index: number) => `${FOLDERS.claims}${queue}/${index}.json`;
  const ties: Tie[] = [];
  let ahead: Claim[] = [];
  for (let next = 0; !(await store.putIfAbsent(keyAt(next), `${JSON.stringify([...ahead, mine])}\n`)); ) {
    const { index, value } = await lastOf<Claim[]>(store, keyAt, next);
    const place = value.findIndex(({ result_id }) => result_id === mine.result_id);
    const met = await meet(mine, value.slice(ahead.length, place < 0 ? undefined : place), store);
    ties.push(...met.ties);
    if (place >= 0 || met.isCovered) break;
    [ahead, next] = [value, index + 1];
  }
  return ties;
}

async function settle({ result_id, key }: Claim, store: Store): Promise<Known | undefined> {
  const published = await getJson<Result>(store, key);
  if (published) return knownOf(key, published, store);
  const draft = await getJson<Draft>(store, draftKey(result_id));
  return draft && knownOf(key, (await finish(draft, store)).value, store);
}

/** Claims a draft's orders and publishes its result, unless one stands already. */
export async function finish(draft: Draft, store: Store): Promise<{ value: Result; written: boolean }> {
  const { key, result, loads } = draft;
  const queues = new Map<string, Claim['loads']>();
  for (const [i, load] of loads.entries()) {
    for (const queue of meetingPlaces(load).map((place) => nameFor(place))) {
      queues.set(queue, { ...queues.get(queue), [i]: load });
    }
  }
  const ties: Tie[] = [];
  for (const tie of draft.ties) {
    const other = await getJson<Result>(store, tie.key);
    if (other) ties.push({ ...tie, result: other });
  }
  const { result_id, intent, received_at } = result;
  for (const queue of [...queues.keys()].sort()) {
    ties.push(...(await join(queue, { result_id, key, intent, received_at, loads: queues.get(queue) ?? {} }, store)));
  }
  return putOnce(store, key, withTies(result, ties));
}
