import { isPassed } from '../domain/scoring.ts';
import type { Attempt, Lapse } from './run-file.ts';

const RERUNS = 3;
const FAILED_RERUNS = 2;

/** How often a case must have passed to count as steady. More cases give chance more openings, so it grows. */
export const steadyRuns = (cases: number): number => Math.ceil(1.6 * Math.sqrt(cases));

export function lapsesOf({ score, calls }: Attempt): Lapse[] {
  const lapses: Lapse[] = [];
  if (score?.wrong_booking) lapses.push('wrong_booking');
  if (score?.dropped_order) lapses.push('dropped_order');
  if (score && !isPassed(score)) lapses.push('failed');
  if (calls.some((call) => call.schema_violations > 0)) lapses.push('schema_violation');
  return lapses;
}

/** The lapses that would be news. `known` is what the baseline's runs of the case showed, if it has the case. */
export function watchedLapses(lapses: Lapse[], known?: Lapse[]): Lapse[] {
  const excused = known ?? ['failed'];
  return lapses.filter((lapse) => lapse === 'schema_violation' || !excused.includes(lapse));
}

export interface Confirmation {
  reruns: Attempt[];
  confirmed: Lapse[];
}

/**
 * Reruns a case until each of its lapses is borne out or cleared. A wrong result must come again in two of three
 * reruns, and a schema violation in one. A rerun without a result ends the matter undecided.
 */
export async function confirm(lapses: Lapse[], rerun: () => Promise<Attempt>): Promise<Confirmation> {
  const reruns: Attempt[] = [];
  const repeats = (lapse: Lapse): number => reruns.filter((again) => lapsesOf(again).includes(lapse)).length;
  const isBorneOut = (lapse: Lapse): boolean => repeats(lapse) >= (lapse === 'schema_violation' ? 1 : FAILED_RERUNS);
  const isCleared = (lapse: Lapse): boolean =>
    lapse === 'schema_violation' ? reruns.length > 0 : reruns.length - repeats(lapse) > RERUNS - FAILED_RERUNS;

  while (lapses.some((lapse) => !isBorneOut(lapse) && !isCleared(lapse))) {
    const again = await rerun();
    reruns.push(again);
    if (!again.score) break;
  }
  return { reruns, confirmed: lapses.filter(isBorneOut) };
}
