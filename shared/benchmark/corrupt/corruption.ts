import type { Answer, AnswerOrder, StopRow } from '../../domain/answer.ts';
import type { Part } from '../../domain/mail.ts';
import type { Evidence } from '../../domain/result.ts';

/** A wrong answer, and words that are added to its message. */
export interface Spoilt {
  answer: Answer;
  added?: { part: string; at: number; words: string };
}

/** A copy of a right answer, to be changed in place, and what is known of its message. */
export interface Victim extends Spoilt {
  /** Where the right answer's values stand. */
  evidence: Record<string, Evidence>;
  /** Every text of the message and of its earlier turns. */
  parts: Part[];
  tags: string[];
  /** One of the items, by the seed. Throws `NOTHING_TO_SPOIL` if there are none. */
  pick<T>(items: readonly T[]): T;
}

export const NOTHING_TO_SPOIL = new Error('The answer has no such value.');

export type Corruption = (victim: Victim) => void;

/** The columns of a stop's row. */
export const COLUMN = { anchor: 1, company: 2, street: 3, postcode: 4, city: 5, country: 6, day: 7, time: 8 } as const;

export const textOf = ({ parts }: Victim): string => parts.map(({ text }) => text).join('\n\n');
export const ordersOf = ({ answer }: Victim): AnswerOrder[] => answer.orders ?? [];
export const stopsOf = (victim: Victim): StopRow[] => ordersOf(victim).flatMap(({ stops }) => stops);

/** A pickup and a delivery of one order. */
export function bothEnds(victim: Victim): [StopRow, StopRow] {
  const { stops } = victim.pick(ordersOf(victim));
  const one = (type: string) => victim.pick(stops.filter((stop) => stop[0] === type));
  return [one('pickup'), one('delivery')];
}
