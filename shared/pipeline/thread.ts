import { addressIn, type Desk, isAtDesk, type Mail, type Part, type Turn } from '../domain/mail.ts';
import type { Known } from '../domain/memory.ts';
import { partyOf } from '../domain/party.ts';
import type { Result } from '../domain/result.ts';
import { nameFor } from './hash.ts';
import type { Kept } from './keep.ts';
import { FOLDERS, resultKey } from './keys.ts';
import { knownOf } from './known.ts';
import { getJson, type Store } from './store.ts';

interface StoredTurn {
  result_id: string;
  result_key: string;
  received_at: string;
  from?: string;
  parts: Part[];
}

type Recalled = StoredTurn & { known?: Known };

export interface Thread {
  /** Oldest first. */
  turns: Turn[];
  /** The results of those that are decided. */
  known: Known[];
  warning?: string;
}

export const THREAD_LIMITS = { turns: 250, characters: 200_000 };

const folderOf = (threadKey: string): string => `${FOLDERS.threads}${nameFor(threadKey)}/`;

/** They sort by time within a folder. */
export function turnKeys({ threadKeys, receivedAt }: Mail, resultId: string): string[] {
  return threadKeys.map((key) => `${folderOf(key)}${new Date(receivedAt).toISOString()}_${resultId}.json`);
}

/** A forged sender neither reads a conversation nor adds to it. */
const isForged = (mail: Mail): boolean => mail.failedVerdicts.includes('dmarc');

/** Comes before `threadOf`: of two turns that arrive at once, at least one then sees the other. */
export async function storeTurn(mail: Mail, { result_id, enqueued_at }: Kept, store: Store): Promise<void> {
  if (isForged(mail) || mail.threadKeys.length === 0) return;
  const { receivedAt: received_at, from, parts } = mail;
  const turn: StoredTurn = { result_id, result_key: resultKey(result_id, enqueued_at), received_at, from, parts };
  const text = `${JSON.stringify(turn)}\n`;
  await Promise.all(turnKeys(mail, result_id).map((key) => store.putIfAbsent(key, text)));
}

async function recallTurn(key: string, store: Store): Promise<Recalled[]> {
  const turn = await getJson<StoredTurn>(store, key);
  if (!turn) return [];
  const result = await getJson<Result>(store, turn.result_key);
  return [{ ...turn, known: result && (await knownOf(turn.result_key, result, store)) }];
}

/** Leaves out every other customer's turns. What the desk wrote belongs to the thread, and what it forwarded to its author. */
function ofOneCustomer(mail: Mail, turns: Recalled[], desk: Desk): Recalled[] {
  const authorOf = ({ from, known }: Recalled) =>
    isAtDesk(from, desk) ? known?.result.orders[0]?.customer?.email : from;
  if (isAtDesk(mail.from, desk)) {
    const text = mail.parts.map((part) => part.text.toLowerCase()).join('\n');
    return turns.filter((turn) => {
      const author = authorOf(turn);
      return author
        ? text.includes(addressIn(author) ?? author.toLowerCase())
        : turn.known?.result.action === 'no_order';
    });
  }
  const own = partyOf(mail.from);
  const parties = new Set([own, ...turns.map((turn) => partyOf(authorOf(turn)))].filter(Boolean));
  return parties.size <= 1 ? turns : turns.filter((turn) => own && partyOf(authorOf(turn)) === own);
}

function asTurn({ result_id, received_at, parts, known }: Recalled): Turn {
  return {
    resultId: result_id,
    receivedAt: received_at,
    parts: [...parts, ...(known?.result.provenance.transcripts ?? [])].map((part: Part) => ({
      ...part,
      name: `turn:${result_id}:${part.name}`,
    })),
    action: known?.result.action,
  };
}

/** The other turns of a message's conversation, or with `only` those that an earlier reading was shown. */
export async function threadOf(
  mail: Mail,
  resultId: string,
  { store, desk }: { store: Store; desk: Desk },
  only?: readonly string[],
): Promise<Thread> {
  if (isForged(mail)) return { turns: [], known: [] };
  const listed = await Promise.all(mail.threadKeys.map((key) => store.list(folderOf(key))));
  const byName = new Map(listed.flat().map((key) => [key.slice(key.lastIndexOf('/') + 1), key]));
  const isWanted = (name: string) => !name.includes(resultId) && (only?.some((id) => name.includes(id)) ?? true);
  const names = [...byName.keys()].filter(isWanted).sort();
  const newest = names.slice(-THREAD_LIMITS.turns).map((name) => recallTurn(byName.get(name) ?? '', store));
  const own = ofOneCustomer(mail, (await Promise.all(newest)).flat(), desk);

  const lengthOf = ({ parts }: { parts: Part[] }) => parts.reduce((sum, part) => sum + part.text.length, 0);
  let left = THREAD_LIMITS.characters - lengthOf(mail);
  const firstTooMany = own.findLastIndex((turn) => {
    left -= lengthOf(turn);
    return left < 0;
  });
  const shown = own.slice(firstTooMany + 1);
  const omitted = names.length - newest.length + own.length - shown.length;
  const limits = `${THREAD_LIMITS.turns} turns or ${THREAD_LIMITS.characters} characters`;
  return {
    turns: shown.map(asTurn),
    known: own.flatMap(({ known }) => known ?? []),
    ...(omitted > 0 && { warning: `The conversation passes ${limits}: its ${omitted} oldest turns were not read.` }),
  };
}
