import { GetObjectCommand, ListObjectVersionsCommand } from '@aws-sdk/client-s3';
import type { Store } from '../../../shared/pipeline/store.ts';
import type { Environment } from '../environment.ts';

/** One stored copy. The local bucket keeps no versions, so there it has no id. */
export interface Version {
  key: string;
  versionId?: string;
}

/** Every copy under a prefix, each key's newest first. Delete markers hold nothing, and are left out. */
export async function versionsBelow(prefix: string, { isLocal, store, s3, outputs }: Environment): Promise<Version[]> {
  if (isLocal) return (await store.list(prefix)).map((key) => ({ key }));
  const versions: Version[] = [];
  for (let markers = {}; ; ) {
    const page = await s3.send(new ListObjectVersionsCommand({ Bucket: outputs.bucket, Prefix: prefix, ...markers }));
    for (const { Key = '', VersionId } of page.Versions ?? []) versions.push({ key: Key, versionId: VersionId });
    if (!page.IsTruncated) return versions;
    markers = { KeyMarker: page.NextKeyMarker, VersionIdMarker: page.NextVersionIdMarker };
  }
}

export async function versionsOf(key: string, environment: Environment): Promise<Version[]> {
  return (await versionsBelow(key, environment)).filter((version) => version.key === key);
}

/** The bucket with what was deleted or has expired, as long as an old version of it remains. */
export function storeWithPast(environment: Environment): Store {
  const { store, s3, outputs } = environment;
  async function lastVersion(key: string): Promise<string | undefined> {
    const [last] = await versionsOf(key, environment);
    if (!last) return undefined;
    const { Body } = await s3.send(
      new GetObjectCommand({ Bucket: outputs.bucket, Key: key, VersionId: last.versionId }),
    );
    return Body?.transformToString();
  }
  return {
    ...store,
    get: async (key) => (await store.get(key)) ?? lastVersion(key),
    list: async (folder) => [...new Set((await versionsBelow(folder, environment)).map(({ key }) => key))],
  };
}
