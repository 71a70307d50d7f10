import type { Arrival } from '../reading/arrival.ts';
import { lastOf } from './chain.ts';
import { nameFor } from './hash.ts';
import { messageKey, rejectionKey, resultKey } from './keys.ts';
import { getJson, putOnce, type Store } from './store.ts';

/** A message as received. It fixes the time, the partition and the attachments' versions for every retry. */
export interface Kept {
  schema_version: 1;
  result_id: string;
  enqueued_at: string;
  /** Absent if it could not be unwrapped, or was forgotten. */
  arrival?: Arrival;
  forgotten?: true;
  /** On the copy that belongs to a published replay: the result that it replaces. */
  replay_of?: string;
}

/** A sender that did not hear back from the queue sends again within this time, which is also SQS's own. */
const RESEND_MS = 5 * 60_000;
/** How many later messages with the very same words may overtake a redelivery. */
const RECENT = 20;

/** Stores a message once. `content` tells it from others; `isNew` is false for every further delivery. */
export async function keep(
  content: unknown,
  arrival: Arrival | undefined,
  enqueuedAt: string,
  store: Store,
): Promise<{ kept: Kept; isNew: boolean }> {
  const contentName = nameFor(content);
  const idAt = (index: number) => nameFor(contentName, index);
  const keyAt = (index: number) => messageKey(idAt(index));
  const age = (other: Kept) => Date.parse(enqueuedAt) - Date.parse(other.enqueued_at);

  for (let next = 0; ; ) {
    const fresh: Kept = { schema_version: 1, result_id: idAt(next), enqueued_at: enqueuedAt, arrival };
    const { value, written } = await putOnce(store, keyAt(next), fresh);
    if (written || arrival?.identified) return { kept: value, isNew: written };

    // With no id or date, the same words next week are a new message. A redrive also resets the time, but only
    // ever for a message that has no outcome yet.
    const last = await lastOf<Kept>(store, keyAt, next);
    const before = Array.from({ length: Math.min(last.index, RECENT) }, (_, i) => keyAt(last.index - 1 - i));
    const recent = [last.value, ...(await Promise.all(before.map((key) => getJson<Kept>(store, key))))];
    const same = recent.find((other) => other && Math.abs(age(other)) <= RESEND_MS);
    if (same) return { kept: same, isNew: false };
    if (age(last.value) > 0 && !(await isFinished(last.value, store))) return { kept: last.value, isNew: false };
    next = last.index + 1;
  }
}

async function isFinished({ result_id, enqueued_at, forgotten }: Kept, store: Store): Promise<boolean> {
  const outcomes = [resultKey, rejectionKey].map((keyOf) => store.get(keyOf(result_id, enqueued_at)));
  return forgotten ?? (await Promise.all(outcomes)).some((outcome) => outcome !== undefined);
}
