import { dayThere } from '../domain/calendar.ts';
import { threadTies, withTies } from '../domain/memory.ts';
import { held, type Reason, type Rejection, type Result } from '../domain/result.ts';
import type { Arrival } from '../reading/arrival.ts';
import { read } from '../reading/read.ts';
import { unwrap } from '../reading/unwrap.ts';
import { type Draft, finish, hashedLoad } from './claims.ts';
import { extract } from './extract.ts';
import { type Kept, keep } from './keep.ts';
import { draftKey, rejectionKey, resultKey } from './keys.ts';
import { resolve } from './resolve.ts';
import type { Delivery, Outcome, Services } from './services.ts';
import { getJson, putOnce } from './store.ts';
import { storeTurn, threadOf } from './thread.ts';

const REVIEW: Reason = { code: 'review', message: 'It would be booked, but the desk has switched booking off.' };

/** The way of a message: unwrap, keep, read, recall, compose, ask, check, claim, publish. It throws to be retried. */
export async function take(delivery: Delivery, services: Services): Promise<Outcome[]> {
  const outcomes: Outcome[] = [];
  for (const item of await unwrap(delivery.body, services.objects, delivery.name)) {
    if ('arrival' in item) {
      outcomes.push(...(await takeArrival(item.arrival, delivery, services)));
      continue;
    }
    const outcome = 'resolution' in item ? await resolve(item.resolution, services) : item;
    if ('rejected' in outcome) {
      const content = [Buffer.from(delivery.body).toString('base64'), outcome.rejected];
      const { kept } = await keep(content, undefined, delivery.enqueuedAt, services.store);
      outcomes.push(await reject(kept, outcome.rejected, delivery, services));
    } else {
      outcomes.push(outcome);
    }
  }
  return outcomes;
}

async function reject(kept: Kept, reason: string, { body }: Delivery, { store }: Services): Promise<Outcome> {
  const { result_id, enqueued_at } = kept;
  const key = rejectionKey(result_id, enqueued_at);
  const text = kept.forgotten ? '' : Buffer.from(body).toString();
  const rejection: Rejection = { schema_version: 1, result_id, action: 'rejected', enqueued_at, reason, body: text };
  const { value, written } = await putOnce(store, key, rejection);
  return { key, fresh: written, rejection: value };
}

function lateness({ intent, orders, received_at }: Result, now: Date): Reason[] {
  const today = dayThere(now, received_at);
  return orders.flatMap(({ stops }, i) => {
    const index = stops.findIndex(({ type }) => type === 'pickup');
    const last = stops[index]?.date_to ?? stops[index]?.date;
    // A day that had passed when the message was written is `date_in_past`.
    if (intent !== 'new_order' || !last || last >= today || last < received_at.slice(0, 10)) return [];
    const message = `It reached the desk on ${today}, after its pickup on ${last}.`;
    return [{ code: 'stale', path: `orders[${i}].stops[${index}].date`, message }];
  });
}

async function takeArrival(arrival: Arrival, delivery: Delivery, services: Services): Promise<Outcome[]> {
  const { store } = services;
  const [{ kept, isNew }, controls] = await Promise.all([
    keep(arrival.content, arrival, delivery.enqueuedAt, store),
    services.controls(),
  ]);
  if (!kept.arrival) return [];
  const key = resultKey(kept.result_id, kept.enqueued_at);
  const published = ({ value, written }: { value: Result; written: boolean }) => [
    { key, fresh: written, result: value },
  ];

  if (!isNew) {
    const result = await getJson<Result>(store, key);
    if (result) return [{ key, fresh: false, result }];
    const draft = await getJson<Draft>(store, draftKey(kept.result_id));
    if (draft) return published(await finish(draft, store));
  }

  const mail = await read(kept.arrival, kept.enqueued_at, services.objects);
  if ('rejected' in mail) return [await reject(kept, mail.rejected, delivery, services)];
  await storeTurn(mail, kept, store);
  const thread = await threadOf(mail, kept.result_id, services);
  const { result: checked, further } = await extract({ kept, mail, thread }, controls, services, delivery.signal);
  const timely = held(checked, services.live ? lateness(checked, services.now()) : []);
  const result = held(timely, controls.review && timely.action === 'book' ? [REVIEW] : []);

  const ties = threadTies(result, thread.known);
  if (result.orders.length === 0) return published(await putOnce(store, key, withTies(result, ties)));

  const draft: Draft = {
    key,
    result,
    loads: result.orders.map((order, i) => hashedLoad(order, further[i] ?? false)),
    ties: ties.map(({ result: _, ...tie }) => tie),
  };
  const drafted = await putOnce(store, draftKey(kept.result_id), draft);
  // Whoever drafted it counts it, even if another message finished the draft on its way.
  return published({ value: (await finish(drafted.value, store)).value, written: drafted.written });
}
