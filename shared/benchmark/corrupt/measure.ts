import { Answer } from '../../domain/answer.ts';
import { seeded } from '../statistics.ts';
import { type Corruption, NOTHING_TO_SPOIL, type Spoilt, type Victim } from './corruption.ts';
import type { Kind } from './kinds.ts';
import type { Subject } from './subject.ts';

/** A case that yields nothing harmful in so many draws in a row has nothing of that kind. */
const MAX_DRAWS = 60;

export interface Escape {
  id: string;
  /** How many of the tries were this very one. */
  times: number;
  changes: { path: string; right?: unknown; given?: unknown }[];
  added?: Spoilt['added'];
}

export interface Measure {
  kind: string;
  tries: number;
  /** A few cases allow only a few different errors, however often they are drawn. */
  different: number;
  cases: number;
  /** The tries that were booked wrongly, or dropped. */
  escaped: number;
  escapes: Escape[];
}

function changesOf(right: unknown, given: unknown, path: string): Escape['changes'] {
  if (JSON.stringify(right) === JSON.stringify(given)) return [];
  const [a, b] = [right, given] as Record<string, unknown>[];
  if (!a || !b || typeof a !== 'object' || a.length !== b.length) return [{ path, right, given }];
  const step = (key: string) => (Array.isArray(a) ? `${path}[${key}]` : `${path}${path && '.'}${key}`);
  return Object.keys({ ...a, ...b }).flatMap((key) => changesOf(a[key], b[key], step(key)));
}

/** Undefined if the answer has nothing of that kind. */
function spoil(subject: Subject, corrupt: Corruption, pick: Victim['pick']): Spoilt | undefined {
  const { answer, parts, evidence, item } = subject;
  const victim: Victim = { answer: JSON.parse(JSON.stringify(answer)), parts, evidence, tags: item.tags ?? [], pick };
  try {
    corrupt(victim);
    return { answer: victim.answer, added: victim.added };
  } catch (error) {
    if (error !== NOTHING_TO_SPOIL) throw error;
    return undefined;
  }
}

export async function measure(kind: Kind, all: Subject[], times: number, seed: number): Promise<Measure> {
  const random = seeded(seed);
  function pick<T>(items: readonly T[]): T {
    if (items.length === 0) throw NOTHING_TO_SPOIL;
    return items[Math.floor(random() * items.length)] as T;
  }
  const tried = new Map<string, { subject: Subject; spoilt: Spoilt; times: number }>();
  const harmless = new Set<string>();

  /** Only an error that keeps to the schema and would do harm unchecked counts as a try. */
  function tryOn(subject: Subject): boolean {
    for (let draws = 0; draws < MAX_DRAWS; draws++) {
      const spoilt = spoil(subject, kind.corrupt, pick);
      const key = JSON.stringify([subject.item.id, spoilt]);
      if (!spoilt || harmless.has(key)) continue;
      if (tried.has(key) || (Answer.safeParse(spoilt.answer).success && subject.isHarmful(spoilt.answer))) {
        tried.set(key, { subject, spoilt, times: (tried.get(key)?.times ?? 0) + 1 });
        return true;
      }
      harmless.add(key);
    }
    return false;
  }

  let subjects = all.filter(({ item }) => kind.of.some((action) => action === item.expected.action));
  let tries = 0;
  while (tries < times && subjects.length > 0) {
    const subject = pick(subjects);
    if (tryOn(subject)) tries += 1;
    else subjects = subjects.filter((other) => other !== subject);
  }

  const escapes: Escape[] = [];
  for (const { subject, spoilt, times } of tried.values()) {
    if (!(await subject.escapes(spoilt))) continue;
    const changes = changesOf(subject.answer, spoilt.answer, '');
    escapes.push({ id: subject.item.id, times, changes, added: spoilt.added });
  }
  const cases = new Set([...tried.values()].map(({ subject }) => subject)).size;
  const escaped = escapes.reduce((total, { times }) => total + times, 0);
  return { kind: kind.name, tries, different: tried.size, cases, escaped, escapes };
}
