import { DeleteObjectCommand, PutObjectCommand } from '@aws-sdk/client-s3';
import pMap from 'p-map';
import { forgetting } from '../../../shared/pipeline/forget.ts';
import { nameFor } from '../../../shared/pipeline/hash.ts';
import type { Kept } from '../../../shared/pipeline/keep.ts';
import { FOLDERS } from '../../../shared/pipeline/keys.ts';
import type { Services } from '../../../shared/pipeline/services.ts';
import type { S3Ref } from '../../../shared/reading/arrival.ts';
import { unwrap } from '../../../shared/reading/unwrap.ts';
import type { Environment } from '../environment.ts';
import { type Found, readWithSources } from './sources.ts';
import { AT_ONCE, resultIdIn } from './stored.ts';
import { eventFor, keptFor } from './trace.ts';
import { type Version, versionsOf } from './versions.ts';

export interface Erasure {
  resultIds: Set<string>;
  copies: Version[];
  /** What is left under some keys: no word of the mail, but enough that a redelivery does not book again. */
  stubs: Record<string, string>;
  /** Files of these messages in buckets that are not the environment's. */
  elsewhere: S3Ref[];
}

/** Finds every copy of some messages. It changes nothing. */
export async function planErasure(found: Found, environment: Environment, services: Services): Promise<Erasure> {
  const isOurs = ({ bucket, key }: S3Ref) => bucket === environment.outputs.bucket && key.startsWith(FOLDERS.inbox);
  const messages = new Map(found.messages.map((kept) => [kept.result_id, kept]));
  const files = [...found.files];
  await pMap(
    found.messages,
    async ({ arrival, enqueued_at }) => {
      const { sources = [] } = arrival ? await readWithSources(arrival, enqueued_at, services) : {};
      files.push(...sources);
      // An attachment that was put in the inbox became a message of its own, too.
      for (const source of sources.filter(isOurs)) {
        for (const kept of await keptFor(eventFor(source), enqueued_at, services))
          if (kept) messages.set(kept.result_id, kept);
      }
    },
    { concurrency: 10 },
  );

  const plans = await pMap(messages.keys(), (id) => forgetting(id, services), { concurrency: 10 });
  const keys = [
    ...plans.flatMap(({ remove }) => remove),
    ...found.setAside,
    ...(await setAsideOf([...messages.values()], services)),
  ];
  const wanted: Version[] = [...keys.map((key) => ({ key })), ...files.filter(isOurs)];
  // An inbox file's other versions are other messages.
  const copiesOf = async ({ key, versionId }: Version) =>
    (await versionsOf(key, environment)).filter((version) => !versionId || version.versionId === versionId);
  const copies = (await pMap(wanted, copiesOf, AT_ONCE)).flat();
  return {
    resultIds: new Set(keys.filter((key) => key.startsWith(FOLDERS.messages)).map(resultIdIn)),
    copies: [...new Map(copies.map((copy) => [`${copy.versionId} ${copy.key}`, copy])).values()],
    stubs: Object.fromEntries(plans.flatMap(({ replace }) => Object.entries(replace))),
    elsewhere: files.filter((file) => !isOurs(file)),
  };
}

async function setAsideOf(messages: Kept[], { store, objects }: Services): Promise<string[]> {
  const contents = new Set(messages.map(({ arrival }) => nameFor(arrival?.content)));
  const keys: string[] = [];
  for (const key of await store.list(FOLDERS.setAside)) {
    const items = await unwrap((await store.get(key)) ?? '', objects);
    if (items.some((item) => 'arrival' in item && contents.has(nameFor(item.arrival.content)))) keys.push(key);
  }
  return keys;
}

/** The message and its file lead to every other copy, so they go last: a run that broke off can be repeated. */
const stageOf = (key: string): number =>
  [FOLDERS.inbox, FOLDERS.messages].findIndex((folder) => key.startsWith(folder));

export async function erase(
  { copies, stubs }: Erasure,
  { s3, outputs: { bucket: Bucket } }: Environment,
): Promise<void> {
  for (const stage of [-1, 0, 1]) {
    const due = Object.entries(stubs).filter(([key]) => stageOf(key) === stage);
    await pMap(
      due,
      ([Key, Body]) => s3.send(new PutObjectCommand({ Bucket, Key, Body, ContentType: 'application/json' })),
      AT_ONCE,
    );
    // Without versions, writing the stub has already erased the copy.
    const doomed = copies.filter(({ key, versionId }) => stageOf(key) === stage && (versionId || !(key in stubs)));
    await pMap(
      doomed,
      ({ key, versionId }) => s3.send(new DeleteObjectCommand({ Bucket, Key: key, VersionId: versionId })),
      AT_ONCE,
    );
  }
}
