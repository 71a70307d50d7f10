import { describe, expect, it } from 'vitest';
import { baselineOf } from '../../../shared/benchmark/baseline.ts';
import { confirm, steadyRuns } from '../../../shared/benchmark/regression.ts';
import { seeded } from '../../../shared/benchmark/statistics.ts';

const PASSED = { calls: [], score: { faults: [] } };
const FAILED = { calls: [], score: { faults: [{}] } };
const WRONG = { calls: [], score: { faults: [{}], wrong_booking: true } };
const BROKE_SCHEMA = { ...PASSED, calls: [{ schema_violations: 1 }] };

const [BASELINES, RUNS_EACH] = [20, 250];

/** 1% of all answers fail: those of a few cases, each with this chance. The other cases never fail. */
async function simulate(cases: number, chance: number) {
  const random = seeded(cases);
  const attempt = () => (random() < chance ? FAILED : PASSED);
  const flaky = Array.from({ length: Math.round((cases * 0.01) / chance) }, (_, i) => String(i));
  let [falseAlarms, missed] = [0, 0];
  for (let pinned = 0; pinned < BASELINES; pinned++) {
    const run = () => ({ cases: flaky.map((sha) => ({ sha, calls: PASSED.calls, score: attempt().score })) });
    const baseline = baselineOf(Array.from({ length: steadyRuns(cases) }, run), 1, new Date(0));
    for (let day = 0; day < RUNS_EACH; day++) {
      const failed = flaky.filter(() => attempt() === FAILED);
      const verdicts = await Promise.all(
        failed.map((sha) => confirm(FAILED, baseline.cases[sha], async () => attempt())),
      );
      if (verdicts.some(({ confirmed }) => confirmed?.length)) falseAlarms += 1;
    }
    for (const sha of flaky) {
      if (!(await confirm(FAILED, baseline.cases[sha], async () => FAILED)).confirmed?.length) missed += 1;
    }
  }
  return { falseAlarms: falseAlarms / (BASELINES * RUNS_EACH), missed };
}

describe.each([100, 1000])('at %i cases with 1%% of answers flaky', (cases) => {
  it.each([0.01, 0.02, 0.05, 0.1, 0.2, 0.5])('and the flaky cases failing %d of the time', async (chance) => {
    const { falseAlarms, missed } = await simulate(cases, chance);
    if (process.env.SHOW_FIGURES) console.info({ cases, chance, falseAlarms, missed });
    expect(falseAlarms).toBeLessThan(0.01);
    // A case that fails half the time anyway is not steady, and may be excused.
    if (chance < 0.5) expect(missed).toBe(0);
  });
});

describe('reruns', () => {
  const confirmed = async (history, first, ...reruns) =>
    (await confirm(first, history, async () => reruns.shift())).confirmed ?? [];

  it('bear out a failure of a steady case that comes again in two of three', async () => {
    expect(await confirmed({ runs: 16 }, FAILED, FAILED, PASSED, FAILED)).toEqual(['failed']);
    expect(await confirmed({ runs: 16 }, FAILED, PASSED, FAILED, PASSED)).toEqual([]);
  });

  it('watch only for harm where there is no baseline', async () => {
    expect(await confirmed(undefined, FAILED)).toEqual([]);
    expect(await confirmed(undefined, WRONG, WRONG, WRONG)).toEqual(['wrong_booking']);
  });

  it('excuse a known failure, but not its turning into a wrong booking', async () => {
    expect(await confirmed({ runs: 16, failed: 16 }, FAILED)).toEqual([]);
    expect(await confirmed({ runs: 16, failed: 16 }, WRONG, WRONG, WRONG)).toEqual(['wrong_booking']);
  });

  it('bear out a schema violation that recurs once, whatever the baseline', async () => {
    const history = { runs: 16, schema_violation: 16 };
    expect(await confirmed(history, BROKE_SCHEMA, BROKE_SCHEMA)).toEqual(['schema_violation']);
    expect(await confirmed(history, BROKE_SCHEMA, PASSED)).toEqual([]);
  });

  it('never take a failed call for a wrong answer', async () => {
    expect(await confirmed({ runs: 16 }, FAILED, FAILED, { calls: [], error: 'throttled' })).toEqual([]);
  });
});
