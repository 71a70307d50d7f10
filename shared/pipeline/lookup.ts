import { sourcesOf } from '../domain/checks/verify.ts';
import type { Mail, Part, Turn } from '../domain/mail.ts';
import type { Result } from '../domain/result.ts';
import { read } from '../reading/read.ts';
import type { Case } from './extract.ts';
import type { Kept } from './keep.ts';
import { messageKey, resultKey } from './keys.ts';
import type { Services } from './services.ts';
import { getJson, type Store } from './store.ts';
import { threadOf } from './thread.ts';

export type Reach = Pick<Services, 'store' | 'objects' | 'desk'>;

export function keptOf(resultId: string, store: Store): Promise<Kept | undefined> {
  return getJson<Kept>(store, messageKey(resultId));
}

export async function resultOf(resultId: string, store: Store): Promise<Result | undefined> {
  const kept = await keptOf(resultId, store);
  return kept && getJson<Result>(store, resultKey(resultId, kept.enqueued_at));
}

/** A stored message read again, with the turns that its result was made with. Undefined if it is gone. */
export async function recall(
  resultId: string,
  services: Reach,
  known?: Result,
): Promise<(Case & { mail: Mail; turns: Turn[] }) | undefined> {
  const kept = await keptOf(resultId, services.store);
  if (!kept?.arrival) return undefined;
  const mail = await read(kept.arrival, kept.enqueued_at, services.objects);
  if ('rejected' in mail) return undefined;
  const result = known ?? (await getJson<Result>(services.store, resultKey(resultId, kept.enqueued_at)));
  const shown = result && (result.provenance.turns ?? []);
  const thread = shown?.length === 0 ? { turns: [], known: [] } : await threadOf(mail, resultId, services, shown);
  return { kept, mail, thread, turns: thread.turns };
}

/** Every text that a result's evidence can point into. */
export async function partsOf(result: Result, services: Reach & Partial<Pick<Services, 'prompt'>>): Promise<Part[]> {
  const recalled = await recall(result.result_id, services, result);
  if (!recalled) return [];
  const cited = new Set(Object.values(result.evidence).map(({ part }) => part));
  const mail = { ...recalled.mail, parts: [...recalled.mail.parts, ...(result.provenance.transcripts ?? [])] };
  const chosen = (services.prompt?.fragments ?? []).filter(({ id }) => cited.has(id));
  return sourcesOf({ mail, turns: recalled.turns, chosen }).filter(({ name }) => name !== 'files' || cited.has(name));
}
