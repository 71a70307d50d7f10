import { paginateListObjectsV2 } from '@aws-sdk/client-s3';
import pMap, { pMapSkip } from 'p-map';
import type { Result } from '../../../shared/domain/result.ts';
import { FOLDERS } from '../../../shared/pipeline/keys.ts';
import { getJson, type Store } from '../../../shared/pipeline/store.ts';
import type { Environment } from '../environment.ts';

/** As many as an SDK client keeps connections. */
export const AT_ONCE = { concurrency: 50 };

export const resultIdIn = (key: string): string => /([0-9a-f]{32})(\.json)?$/.exec(key)?.[1] ?? '';

/** The keys written since then, in a folder that is partitioned by day. */
export async function keysSince(folder: string, since: Date, { s3, outputs }: Environment): Promise<string[]> {
  const StartAfter = `${folder}dt=${since.toISOString().slice(0, 10)}`;
  const keys: string[] = [];
  for await (const page of paginateListObjectsV2(
    { client: s3 },
    { Bucket: outputs.bucket, Prefix: folder, StartAfter },
  )) {
    for (const { Key, LastModified = since } of page.Contents ?? []) if (Key && LastModified >= since) keys.push(Key);
  }
  return keys;
}

/** Keeps in memory only what `isWanted`. */
export function readAll<T>(keys: string[], store: Store, isWanted = (_: T) => true): Promise<T[]> {
  const readOne = async (key: string) => {
    const value = await getJson<T>(store, key);
    return value !== undefined && isWanted(value) ? value : pMapSkip;
  };
  return pMap(keys, readOne, AT_ONCE) as Promise<T[]>;
}

export async function resultsSince(
  since: Date,
  environment: Environment,
  isWanted?: (result: Result) => boolean,
): Promise<Result[]> {
  const results = await readAll(await keysSince(FOLDERS.results, since, environment), environment.store, isWanted);
  return results.sort((a, b) => a.provenance.run_at.localeCompare(b.provenance.run_at));
}
