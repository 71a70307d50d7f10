import { describe, expect, it } from 'vitest';
import { withinLimits } from '../../../shared/benchmark/budget.ts';
import { compareRuns } from '../../../shared/benchmark/compare.ts';
import { pendingOf } from '../../../shared/benchmark/pending.ts';
import { runBenchmark } from '../../../shared/benchmark/run.ts';
import { summarise } from '../../../shared/benchmark/summary.ts';
import { pointOf } from '../../../shared/benchmark/trend.ts';
import { benchmarkPage } from '../../../shared/reports/benchmark.ts';
import { answering, caseFile, caseOf, casesNumbered, NO_ORDER, right } from './support.ts';

const run = (cases, services = answering(), options = {}) => runBenchmark(cases, { services, width: 1, ...options });
const misread = (number) => JSON.parse(JSON.stringify(right(number)).replace('Lille', 'Lyon'));
const throttled = () => Promise.reject(new Error('throttled'));

describe('a run', () => {
  it("counts a failed call as such, and scores the model's own answer beside the checked one", async () => {
    const answers = { m70001: () => right('70001'), m70002: () => misread('70002'), m70003: throttled };
    const summary = summarise(
      await run(
        casesNumbered(3),
        answering((id) => answers[id]()),
      ),
    );
    expect(summary).toMatchObject({
      cases: 3,
      failed_calls: 1,
      wrong_bookings: { count: 0, n: 2 },
      booked_right: { count: 1, n: 2 },
      own: { wrong_bookings: { count: 1 } },
      caught: ['m70002'],
      by_tag: { en: { cases_passed: { count: 1 } } },
    });
  });

  it('plays earlier messages first, and gives each case an empty store', async () => {
    const { message } = caseFile();
    const again = {
      earlier: [{ ...message, id: 'first' }],
      message,
      expected: { action: 'hold', reasons: ['duplicate'] },
    };
    const played = await run(
      [caseOf(again), caseOf(caseFile())],
      answering(() => right()),
    );
    expect(played.cases.map(({ score }) => [score.action, score.faults])).toEqual(
      expect.arrayContaining([
        ['hold', []],
        ['book', []],
      ]),
    );
  });

  it("uses a case's customer directory", async () => {
    const file = {
      ...caseFile('70001', { customer: { id: 'K7' } }),
      customers: 'id,name,domain\nK7,Nordholz,nordholz.example',
    };
    expect((await run([caseOf(file)])).cases[0].score.faults).toEqual([]);
  });

  it("publishes the first attempt's score, whatever the reruns say", async () => {
    const services = answering((_, times) => (times === 0 ? NO_ORDER : right('70001')));
    const [only] = (await run(casesNumbered(1), services, { reruns: true })).cases;
    expect(only).toMatchObject({ score: { action: expect.not.stringMatching('book') } });
    expect(only.confirmed ?? []).toEqual([]);
  });

  it('stops calling a model that is down, and says so', async () => {
    const played = await run(casesNumbered(25), answering(throttled));
    expect(played.stopped_short).toBe('20 calls in a row failed.');
    expect(summarise(played)).toMatchObject({ cases: 25, failed_calls: 20, not_run: 5 });
  });
});

describe('limits', () => {
  async function limited(usage, limits) {
    const services = answering(undefined, usage);
    const wide = { signal: new AbortController().signal, maxUsd: 99, tokensPerMinute: 1e9 };
    const { model, stopped } = withinLimits(services.model, { ...wide, ...limits });
    const played = await run(casesNumbered(4), { ...services, model }, { stopped });
    return { why: played.stopped_short, ...summarise(played) };
  }

  it.each([{ cost_usd: 0.5 }, { input_tokens: 100_000 }])('end a run at its spending cap, given %j', async (usage) => {
    expect(await limited(usage, { maxUsd: 1 })).toMatchObject({
      why: expect.stringContaining('spending cap'),
      not_run: 2,
      failed_calls: 0,
    });
  });

  it('hold calls back to the share of the quota, until the time is up', async () => {
    const summary = await limited({}, { tokensPerMinute: 1, signal: AbortSignal.timeout(500) });
    expect(summary.why).toMatch(/time limit/);
    expect(summary.not_run).toBeGreaterThanOrEqual(3);
    expect(summary.failed_calls).toBe(0);
  });
});

it('exports a later message only once the earlier one is answered', async () => {
  const item = caseOf({ ...caseFile('70002'), earlier: [caseFile('70001').message] });
  const pending = (recorded) => pendingOf(item, answering(), recorded);
  const first = await pending([{ id: 'm70001', request_sha: 'stale' }]);
  expect(first).toMatchObject({ requests: [{ id: 'm70001' }], isCutShort: true });
  const second = await pending(first.requests);
  expect(second).toMatchObject({ requests: [{ id: 'm70002' }], isCutShort: false });
  expect((await pending([...first.requests, ...second.requests])).requests).toEqual([]);
});

it('compares the cases that both runs scored, and names what changed in the prompt', async () => {
  const cases = casesNumbered(7);
  const before = await run(
    cases,
    answering((id) => (id === 'm70007' ? throttled() : misread(id.slice(1)))),
  );
  const after = await run(cases);
  after.outline['sops/reefer'] = 'another';
  expect(compareRuns(before, after)).toMatchObject({
    compared: 6,
    not_compared: ['m70007'],
    broken: [],
    verdict: 'better',
    prompt_changes: [{ name: 'sops/reefer', change: 'changed' }],
  });
  expect(compareRuns(after, before).verdict).toBe('worse');
});

it("reports a failure with its message as text, both values, and the trend's versions", async () => {
  const file = caseFile('70001', { price: { amount: 1300 } });
  file.message.body += '<img src=x onerror=alert(1)>';
  const played = await run([caseOf(file)]);
  const page = benchmarkPage(played, [pointOf({ ...played, prompt_version: 'older' }), pointOf(played)]);
  expect(page).toMatch(/price\.amount.*1300.*1290/);
  expect(page).toContain('&lt;img src=x');
  expect(page).not.toContain('<img');
  expect(page).toContain('>prompt older</text>');
});
