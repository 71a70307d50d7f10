import { isPassed } from '../domain/scoring.ts';
import { diffOutlines, type OutlineChange } from '../pipeline/outline.ts';
import { lapsesOf } from './regression.ts';
import type { CaseRun, Run } from './run-file.ts';
import { mcNemar } from './statistics.ts';

export interface Comparison {
  /** The cases that both runs scored, with the same message and label. */
  compared: number;
  not_compared: string[];
  fixed: string[];
  broken: string[];
  /** Cases that became a wrong booking or a dropped order, whether or not they passed before. */
  newly_harmful: string[];
  /** McNemar's exact test. */
  p_value: number;
  verdict: 'better' | 'worse' | 'within_chance';
  prompt_changes: OutlineChange[];
}

const passes = ({ score }: CaseRun): boolean => score !== undefined && isPassed(score);
const harms = (item: CaseRun): string[] =>
  lapsesOf(item).filter((lapse) => lapse === 'wrong_booking' || lapse === 'dropped_order');

export function compareRuns(before: Run, after: Run): Comparison {
  const earlier = new Map(before.cases.map((item) => [item.sha, item]));
  const pairs = after.cases.flatMap((now) => {
    const then = earlier.get(now.sha);
    return then?.score && now.score ? [{ then, now }] : [];
  });
  const ids = (test: (then: CaseRun, now: CaseRun) => boolean): string[] =>
    pairs.filter(({ then, now }) => test(then, now)).map(({ now }) => now.id);

  const compared = new Set(ids(() => true));
  const all = new Set([...before.cases, ...after.cases].map(({ id }) => id));
  const fixed = ids((then, now) => !passes(then) && passes(now));
  const broken = ids((then, now) => passes(then) && !passes(now));
  const pValue = mcNemar(fixed.length, broken.length);
  const direction = fixed.length > broken.length ? 'better' : 'worse';
  return {
    compared: compared.size,
    not_compared: [...all].filter((id) => !compared.has(id)),
    fixed,
    broken,
    newly_harmful: ids((then, now) => harms(now).some((harm) => !harms(then).includes(harm))),
    p_value: pValue,
    verdict: pValue < 0.05 ? direction : 'within_chance',
    prompt_changes: diffOutlines(before.outline, after.outline),
  };
}
