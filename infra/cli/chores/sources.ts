import pMap from 'p-map';
import { addressIn, isAtDesk, type Mail } from '../../../shared/domain/mail.ts';
import type { Kept } from '../../../shared/pipeline/keep.ts';
import { FOLDERS } from '../../../shared/pipeline/keys.ts';
import type { Services } from '../../../shared/pipeline/services.ts';
import { getJson } from '../../../shared/pipeline/store.ts';
import type { Arrival, Objects, S3Ref } from '../../../shared/reading/arrival.ts';
import { LIMITS } from '../../../shared/reading/limits.ts';
import { read } from '../../../shared/reading/read.ts';
import type { Environment } from '../environment.ts';
import { outcomeOf } from './trace.ts';
import { versionsBelow } from './versions.ts';

/** What is to be forgotten. */
export interface Found {
  messages: Kept[];
  /** Inbox files and set-aside copies that belong to no stored message. */
  files: S3Ref[];
  setAside: string[];
  /** Other people's messages in which the sender's address stands. */
  mentions: string[];
}

/** Reads a message, and tells which files in S3 it is made of. */
export async function readWithSources(
  arrival: Arrival,
  enqueuedAt: string,
  { objects }: Services,
): Promise<{ mail?: Mail; sources: S3Ref[] }> {
  const sources: S3Ref[] = [];
  const noting: Objects = {
    ...objects,
    read(ref, maxBytes) {
      sources.push(ref);
      return objects.read(ref, maxBytes);
    },
  };
  const mail = await read(arrival, enqueuedAt, noting);
  return { mail: 'rejected' in mail ? undefined : mail, sources };
}

/** Whether a text holds this very address, and not just a longer one. */
export function names(text: string, address: string): boolean {
  const literal = address.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
  // In JSON, an address may follow an escaped line break.
  return new RegExp(String.raw`(?<=^|[^\w.+-]|\\[nrt]|\\u003c)${literal}(?!\.?[\w-])`, 'i').test(text);
}

/** Nothing lists a sender's mail, so this reads every stored message, and every file that is not yet one. */
export async function findSender(address: string, environment: Environment, services: Services): Promise<Found> {
  const { store, desk, objects } = services;
  const found: Found = { messages: [], files: [], setAside: [], mentions: [] };
  const seen = new Set<string>();
  const nameOf = ({ key, versionId }: Pick<S3Ref, 'key' | 'versionId'>) => `${versionId} ${key}`;
  const holdsAddress = async (file: S3Ref) => {
    const bytes = await objects.read(file, LIMITS.unpackedBytes);
    return !('why' in bytes) && names(Buffer.from(bytes).toString(), address);
  };

  async function isTheirs(kept: Kept): Promise<boolean> {
    const { mail, sources = [] } = kept.arrival ? await readWithSources(kept.arrival, kept.enqueued_at, services) : {};
    for (const source of sources) seen.add(nameOf(source));
    if (addressIn(mail?.from) === address) return true;
    const isNamed = mail?.parts.some(({ text }) => names(text, address));
    if (mail && !isNamed && mail.unread.length === 0) return false;
    const outcome = await outcomeOf(kept, store);
    // Who sent a rejected message is not known.
    if (outcome?.action === 'rejected')
      return names(outcome.body, address) || (await pMap(sources, holdsAddress)).includes(true);
    const isOrderer = outcome?.orders.some(({ customer }) => customer?.email?.toLowerCase() === address);
    if (isOrderer && (!mail?.from || isAtDesk(mail.from, desk))) return true;
    if (isNamed) found.mentions.push(kept.result_id);
    return false;
  }

  await pMap(
    await store.list(FOLDERS.messages),
    async (key) => {
      const kept = await getJson<Kept>(store, key);
      if (kept && (await isTheirs(kept))) found.messages.push(kept);
    },
    { concurrency: 10 },
  );

  for (const version of await versionsBelow(FOLDERS.inbox, environment)) {
    if (seen.has(nameOf(version))) continue;
    const object = { bucket: environment.outputs.bucket, ...version };
    const { mail, sources } = await readWithSources(
      { content: { object }, identified: false },
      services.now().toISOString(),
      services,
    );
    if (mail ? addressIn(mail.from) === address : await holdsAddress(object)) found.files.push(...sources);
  }
  for (const key of await store.list(FOLDERS.setAside)) {
    if (names((await store.get(key)) ?? '', address)) found.setAside.push(key);
  }
  return found;
}
