import { sha } from '../../../shared/pipeline/hash.ts';

export interface Dice {
  /** From 0 to `count - 1`. */
  below(count: number): number;
  pick<T>(items: readonly T[]): T;
}

/** The same seed and name give the same throws. */
export function diceOf(seed: number, name: string): Dice {
  let throws = 0;
  const below = (count: number) => Number.parseInt(sha(`${seed} ${name} ${throws++}`), 16) % count;
  return { below, pick: (items) => items[below(items.length)] as (typeof items)[number] };
}
