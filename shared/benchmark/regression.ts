import { isPassed } from '../domain/scoring.ts';
import type { Attempt, Lapse } from './run-file.ts';
import { rate } from './statistics.ts';

/** In how many of the baseline's runs a case showed each lapse. A case that showed none passes steadily. */
export type History = { runs: number } & Partial<Record<Lapse, number>>;

/** A lapse is borne out if it comes again `times` in `reruns`. */
interface Proof {
  times: number;
  reruns: number;
}

const TWO_OF_THREE: Proof = { times: 2, reruns: 3 };
const ONCE_MORE: Proof = { times: 1, reruns: 1 };
/** How unlikely a streak of failures must be for a case that is merely flaky. */
const STREAK_CHANCE = 1e-4;
const LONGEST_STREAK = 30;

/** How many runs a baseline takes. More cases give chance more openings, so it grows. */
export const steadyRuns = (cases: number): number => Math.ceil(1.6 * Math.sqrt(cases));

export function lapsesOf({ score, calls }: Attempt): Lapse[] {
  const lapses: Lapse[] = [];
  if (score?.wrong_booking) lapses.push('wrong_booking');
  if (score?.dropped_order) lapses.push('dropped_order');
  if (score && !isPassed(score)) lapses.push('failed');
  if (calls.some((call) => call.schema_violations > 0)) lapses.push('schema_violation');
  return lapses;
}

/** What would make a lapse news. Undefined if nothing would. */
function proofOf(lapse: Lapse, history?: History): Proof | undefined {
  if (lapse === 'schema_violation') return ONCE_MORE;
  if (!history) return lapse === 'failed' ? undefined : TWO_OF_THREE;
  const seen = history[lapse];
  if (!seen) return TWO_OF_THREE;
  // One slip in the baseline must not excuse a case for good: it still counts once it fails every time.
  const streak = Math.ceil(Math.log(STREAK_CHANCE) / Math.log(rate(seen, history.runs).high));
  return streak > 0 && streak <= LONGEST_STREAK ? { times: streak, reruns: streak } : undefined;
}

/** Reruns a case until each lapse is borne out or cleared. A rerun without a result ends the matter undecided. */
export async function confirm(
  first: Attempt,
  history: History | undefined,
  rerun: () => Promise<Attempt>,
): Promise<{ reruns?: Attempt[]; confirmed?: Lapse[] }> {
  const reruns: Attempt[] = [];
  const suspects = lapsesOf(first).flatMap((lapse) => {
    const proof = proofOf(lapse, history);
    return proof ? { lapse, ...proof } : [];
  });
  if (suspects.length === 0) return {};
  const repeats = (lapse: Lapse): number => reruns.filter((again) => lapsesOf(again).includes(lapse)).length;
  const isOpen = ({ lapse, times, reruns: most }: (typeof suspects)[number]): boolean =>
    repeats(lapse) < times && repeats(lapse) + most - reruns.length >= times;

  while (suspects.some(isOpen)) {
    const again = await rerun();
    reruns.push(again);
    if (!again.score) break;
  }
  return {
    reruns,
    confirmed: suspects.filter(({ lapse, times }) => repeats(lapse) >= times).map(({ lapse }) => lapse),
  };
}
