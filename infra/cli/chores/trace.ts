import type { Rejection, Result } from '../../../shared/domain/result.ts';
import { type Kept, keep } from '../../../shared/pipeline/keep.ts';
import { rejectionKey, resultKey } from '../../../shared/pipeline/keys.ts';
import type { Services } from '../../../shared/pipeline/services.ts';
import { getJson, type Store } from '../../../shared/pipeline/store.ts';
import type { S3Ref } from '../../../shared/reading/arrival.ts';
import { unwrap } from '../../../shared/reading/unwrap.ts';

/** What S3 puts on the queue for a file in the inbox. */
export function eventFor({ bucket, key, versionId }: S3Ref): string {
  return JSON.stringify({
    Records: [{ s3: { bucket: { name: bucket }, object: { key: encodeURIComponent(key), versionId } } }],
  });
}

/** What the extractor keeps each message in a queue body as: `undefined` for one that it has not got to. It writes nothing. */
export async function keptFor(
  body: string,
  enqueuedAt: string,
  { store, objects }: Pick<Services, 'store' | 'objects'>,
): Promise<(Kept | undefined)[]> {
  const looking: Store = { ...store, putIfAbsent: async (key) => (await store.get(key)) === undefined };
  const arrivals = (await unwrap(body, objects)).flatMap((item) => ('arrival' in item ? item.arrival : []));
  const found = await Promise.all(arrivals.map((arrival) => keep(arrival.content, arrival, enqueuedAt, looking)));
  return found.map(({ kept, isNew }) => (isNew ? undefined : kept));
}

export async function outcomeOf(
  { result_id, enqueued_at }: Kept,
  store: Store,
): Promise<Result | Rejection | undefined> {
  const result = await getJson<Result>(store, resultKey(result_id, enqueued_at));
  return result ?? getJson<Rejection>(store, rejectionKey(result_id, enqueued_at));
}
