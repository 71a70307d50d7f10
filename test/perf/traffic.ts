import { createHash } from 'node:crypto';
import { times } from './figures.ts';

export const DAY_MS = 86_400_000;
export const BURST = 10;
const HOUR_MS = DAY_MS / 24;

/** The same numbers from 0 to 1 in every run. */
export function seeded() {
  let drawn = 0;
  return () => createHash('sha256').update(String(drawn++)).digest().readUInt32BE() / 2 ** 32;
}

/** When a day's messages come, in ms: nine in ten from 7:00 to 18:00, and a fifth of them in bursts. */
export function arrivals(count, random) {
  const moment = () => (random() < 0.9 ? (7 + 11 * random()) * HOUR_MS : random() * DAY_MS);
  const bursts = times(count / 5 / BURST, moment).flatMap((start) => times(BURST, () => start));
  return [...bursts, ...times(count - bursts.length, moment)].sort((a, b) => a - b);
}
