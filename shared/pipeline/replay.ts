import { held, type Result } from '../domain/result.ts';
import { extract } from './extract.ts';
import { nameFor } from './hash.ts';
import type { Kept } from './keep.ts';
import { FOLDERS, messageKey, resultKey } from './keys.ts';
import { keptOf, recall, resultOf } from './lookup.ts';
import type { Outcome, Services } from './services.ts';
import { putOnce } from './store.ts';

/** These come from other messages and the moment, not from the reading. */
const CIRCUMSTANCES = ['duplicate', 'stale', 'review'];

export const replaysFolder = (resultId: string): string => `${FOLDERS.replays}${resultId}/`;

/** What the present prompt and code make of a stored message, as of the day received. It writes nothing. */
export async function replayed(resultId: string, services: Services): Promise<Result | undefined> {
  const old = await resultOf(resultId, services.store);
  const message = old && (await recall(resultId, services, old));
  if (!old || !message || message.kept.replay_of) return undefined;
  const { result } = await extract(message, await services.controls(), services);
  const orders = result.orders.map((order, i) => ({ ...order, order_id: old.orders[i]?.order_id ?? order.order_id }));
  const lasting = result.action === 'no_order' ? [] : old.reasons.filter(({ code }) => CIRCUMSTANCES.includes(code));
  return held({ ...result, orders, relates_to: old.relates_to }, lasting);
}

/** Publishes a replay as a hold: the old result may have been acted on. Doing it again changes nothing. */
export async function publishReplay(old: Result, fresh: Result, { store, now }: Services): Promise<Outcome> {
  const { prompt_sha, model_id, build_sha } = fresh.provenance;
  const result_id = nameFor(old.result_id, prompt_sha, model_id, build_sha);
  const { arrival } = (await keptOf(old.result_id, store)) ?? {};
  const copy: Kept = {
    schema_version: 1,
    result_id,
    enqueued_at: now().toISOString(),
    arrival,
    replay_of: old.result_id,
  };
  await store.putIfAbsent(`${replaysFolder(old.result_id)}${result_id}`, '');
  const kept = await putOnce(store, messageKey(result_id), copy);
  const key = resultKey(result_id, kept.value.enqueued_at);
  const message = `Replaces ${old.result_id} (${old.action}): read again with prompt ${prompt_sha}, it is ${fresh.action}.`;
  const result = held({ ...fresh, result_id, relates_to: [old.result_id] }, [{ code: 'review', message }]);
  const { value, written } = await putOnce(store, key, result);
  return { key, fresh: written, result: value };
}
