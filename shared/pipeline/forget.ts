import type { Result } from '../domain/result.ts';
import type { Kept } from './keep.ts';
import { draftKey, FOLDERS, messageKey, rejectionKey, resultKey } from './keys.ts';
import { keptOf, recall, resultOf } from './lookup.ts';
import { replaysFolder } from './replay.ts';
import type { Services } from './services.ts';
import { turnKeys } from './thread.ts';

export interface Forgetting {
  /** Keys to erase, in every version. */
  remove: string[];
  /** What to write over some of them first, so that neither a redelivery nor a resend books again. */
  replace: Record<string, string>;
}

function redacted({ result_id, orders, reasons, provenance, ...result }: Result): Result {
  const { raw_answer: _answer, transcripts: _transcripts, ...rest } = provenance;
  const { schema_version, received_at, relates_to, action, intent } = result;
  return {
    ...{ schema_version, id: result_id, result_id, received_at, relates_to, action, intent },
    reasons: reasons.map(({ code }) => ({ code, message: 'Forgotten.' })),
    orders: orders.map(({ order_id }) => ({ order_id, stops: [] })),
    evidence: {},
    warnings: ['This message was forgotten on request.'],
    provenance: rest,
  };
}

/** Everything that the pipeline stored of one message, its published replays included. */
export async function forgetting(
  resultId: string,
  services: Pick<Services, 'store' | 'objects' | 'desk'>,
): Promise<Forgetting> {
  const { store } = services;
  const kept = await keptOf(resultId, store);
  if (!kept) return { remove: [], replace: {} };
  const { enqueued_at } = kept;
  const [result, recalled, resolutions, replays] = await Promise.all([
    resultOf(resultId, store),
    recall(resultId, services),
    store.list(`${FOLDERS.resolutions}${resultId}/`),
    store.list(replaysFolder(resultId)),
  ]);
  const tombstone: Kept = { schema_version: 1, result_id: resultId, enqueued_at, forgotten: true };
  const values: Record<string, unknown> = { [messageKey(resultId)]: tombstone };
  if (result) values[resultKey(resultId, enqueued_at)] = redacted(result);
  for (const key of resolutions) values[key] = { ...JSON.parse((await store.get(key)) ?? '{}'), note: undefined };

  const turns = recalled ? turnKeys(recalled.mail, resultId) : [];
  const remove = [...Object.keys(values), draftKey(resultId), rejectionKey(resultId, enqueued_at), ...turns];
  const replace = Object.fromEntries(Object.entries(values).map(([key, value]) => [key, `${JSON.stringify(value)}\n`]));
  for (const key of replays) {
    const replay = await forgetting(key.slice(key.lastIndexOf('/') + 1), services);
    remove.push(...replay.remove);
    Object.assign(replace, replay.replace);
  }
  return { remove, replace };
}
