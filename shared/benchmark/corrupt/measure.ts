import { Answer } from '../../domain/answer.ts';
import { seeded } from '../statistics.ts';
import { type Corruption, NothingToSpoil } from './corruption.ts';
import { KINDS } from './kinds.ts';
import type { Subject } from './subject.ts';

/** A case that yields nothing harmful in so many draws in a row has nothing of that kind. */
const MAX_DRAWS = 60;

export interface Escape {
  id: string;
  /** How many of the tries were this very one. */
  times: number;
  changes: { path: string; right?: unknown; given?: unknown }[];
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

/** Only an error that keeps to the schema and would do harm unchecked counts as a try. */
function draw(subject: Subject, corrupt: Corruption, pick: <T>(items: readonly T[]) => T): Answer | undefined {
  for (let draws = 0; draws < MAX_DRAWS; draws++) {
    const answer = structuredClone(subject.answer);
    try {
      corrupt({ answer, text: subject.text, tags: subject.item.tags ?? [], pick });
    } catch (error) {
      if (error instanceof NothingToSpoil) continue;
      throw error;
    }
    if (Answer.safeParse(answer).success && subject.isHarmful(answer)) return answer;
  }
  return undefined;
}

async function measureKind(
  kind: (typeof KINDS)[number],
  all: Subject[],
  times: number,
  seed: number,
): Promise<Measure> {
  const random = seeded(seed);
  function pick<T>(items: readonly T[]): T {
    if (items.length === 0) throw new NothingToSpoil();
    return items[Math.floor(random() * items.length)] as T;
  }
  const tried = new Map<string, { subject: Subject; answer: Answer; times: number }>();
  let subjects = all.filter(({ item }) => kind.of.some((action) => action === item.expected.action));
  let tries = 0;
  while (tries < times && subjects.length > 0) {
    const subject = pick(subjects);
    const answer = draw(subject, kind.corrupt, pick);
    if (!answer) {
      subjects = subjects.filter((other) => other !== subject);
      continue;
    }
    const key = JSON.stringify([subject.item.id, answer]);
    tried.set(key, { subject, answer, times: (tried.get(key)?.times ?? 0) + 1 });
    tries += 1;
  }

  const escapes: Escape[] = [];
  for (const { subject, answer, times } of tried.values()) {
    if (await subject.escapes(answer))
      escapes.push({ id: subject.item.id, times, changes: changesOf(subject.answer, answer, '') });
  }
  const cases = new Set([...tried.values()].map(({ subject }) => subject)).size;
  const escaped = escapes.reduce((total, { times }) => total + times, 0);
  return { kind: kind.name, tries, different: tried.size, cases, escaped, escapes };
}

export async function measureCorruption(subjects: Subject[], times: number, seed: number): Promise<Measure[]> {
  const measures: Measure[] = [];
  for (const kind of KINDS) measures.push(await measureKind(kind, subjects, times, seed));
  return measures;
}
