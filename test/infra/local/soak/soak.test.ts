import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, inject, it, vi } from 'vitest';
import { run as command, verdictOn } from '../../../../infra/cli/soak.ts';
import { CHECKS, endingOf } from '../../../../infra/local/soak/checks.ts';
import { scheduleOf } from '../../../../infra/local/soak/faults.ts';
import { startGate } from '../../../../infra/local/soak/gate.ts';
import { MARKER } from '../../../../infra/local/soak/mails.ts';
import { soak } from '../../../../infra/local/soak/run.ts';
import { caseFile } from '../../../shared/benchmark/support.ts';
import { deployed, orderMail } from '../../../support/deployed.ts';
import { synthesized } from '../../../support/synth.ts';
import { denied } from './policy.ts';

const stack = await synthesized();
const aftermath = await soak(stack, { messages: 100, seed: 1, workers: 3 });

describe('a small soak', () => {
  it.each(Object.keys(CHECKS))('finds that %s', (name) => {
    expect(CHECKS[name](aftermath)).toEqual([]);
  });

  it('meets every fault, and every way in which a message can end', () => {
    const endings = aftermath.outcomes.map(({ stored }) => endingOf(stored));
    expect(Object.keys(aftermath.struck).filter((name) => aftermath.struck[name] === 0)).toEqual([]);
    expect(endings).toEqual(expect.arrayContaining(['book', 'duplicate', 'missing_field', 'no_order', 'rejected']));
    expect(aftermath.logs.map(({ event }) => event)).toEqual(expect.arrayContaining(['handed_back', 'alone']));
  });

  it.each(['--messages=0', '--messages=1e9', '--workers=33', '--seed=x'])('refuses %s', (option) =>
    expect(command([option])).rejects.toThrow('must be a whole number'),
  );
});

describe('each check can fail', () => {
  const [ONE, ENDING, BOOKED, EVENT, ALARM, LOGS, JSON_LINES, OWN] = Object.keys(CHECKS);
  const { mails, ...rest } = aftermath;
  const outcomeOf = ({ outcomes, excused }, kind, ending) =>
    outcomes.find(({ stored }) => {
      const isOfKind = mails.some((mail) => mail.id === stored.id && mail.kind === kind);
      return isOfKind && endingOf(stored) === ending && !excused.has(stored.id);
    });
  const booking = (run, kind = 'order') => outcomeOf(run, kind, 'book').stored;
  const failed = { action: 'hold', reasons: [{ code: 'extraction_failed' }] };
  const spoiled = (spoil) => {
    const run = { mails, ...structuredClone(rest) };
    spoil(run);
    return run;
  };

  it.each([
    ['a lost message', ONE, ({ outcomes }) => outcomes.pop()],
    ['a second outcome', ONE, ({ outcomes }) => outcomes.push(outcomes[0])],
    ['an outcome without a message', ONE, ({ outcomes }) => outcomes.push({ stored: { id: 'stray' } })],
    ['a dead letter', ONE, (run) => run.left++],
    ['a hold that no answer caused', ENDING, (run) => Object.assign(booking(run), failed)],
    [
      'a truncated answer taken',
      ENDING,
      (run) => Object.assign(booking(run).provenance, { stop_reason: 'max_tokens' }),
    ],
    ['an order held without cause', BOOKED, (run) => Object.assign(booking(run), failed)],
    ['a list that lost an order', BOOKED, (run) => booking(run, 'list').orders.pop()],
    ['a booking with another weight', BOOKED, (run) => booking(run).orders[0].totals.weight_kg++],
    [
      'a copy that is booked too',
      BOOKED,
      (run) => Object.assign(outcomeOf(run, 'copies', 'duplicate').stored, { action: 'book' }),
    ],
    [
      'a lost event',
      EVENT,
      (run) => Object.assign(run, { events: run.events.filter(({ key }) => key !== run.events[0].key) }),
    ],
    ['an event for nothing', EVENT, ({ events }) => events.push({ ...events[0], key: 'results/none.json' })],
    ['a silent rejection', ALARM, (run) => Object.assign(run, { logs: run.logs.filter((line) => !line.Rejected) })],
    ['a name in a log', LOGS, ({ logs }) => logs.push({ text: `Error: ${MARKER.toLowerCase()}` })],
    ['logs that were never read', LOGS, ({ logs }) => logs.splice(0)],
    ["a library's warning", JSON_LINES, ({ logs }) => logs.push({ text: 'Warning' })],
    ['a crash', OWN, ({ crashes }) => crashes.push('The function crashed.')],
    ['an outage taken for a bug', OWN, ({ logs }) => logs.push({ Faults: 1, error: 'Error' })],
  ])('on %s', (_, name, spoil) => {
    expect(CHECKS[name](spoiled(spoil))).not.toEqual([]);
  });

  it('and the command then says which, and exits with 1', () => {
    const log = vi.spyOn(console, 'log').mockReturnValue();
    expect([aftermath, spoiled((run) => run.left++)].map(verdictOn)).toEqual([0, 1]);
    expect(log).toHaveBeenCalledWith(`FAILED  ${ONE} (1)`);
    log.mockRestore();
  });
});

/** What no soak does: a benchmark run, and a message that is set aside. */
async function rareCalls() {
  const world = await deployed();
  const { aws, model } = world;
  const gate = await startGate({
    aws: aws.endpoint,
    model: model.url,
    schedule: scheduleOf([], 1, 1),
    workers: new Map(),
  });
  const gated = (name, env) =>
    world.lambda(name, {
      AWS_ENDPOINT_URL: gate.url,
      AWS_ENDPOINT_URL_BEDROCK_RUNTIME: gate.url,
      AWS_ACCESS_KEY_ID: name,
      ...env,
    });
  try {
    const cases = join(inject('scratch'), 'soak-cases');
    mkdirSync(cases);
    writeFileSync(join(cases, 'one.json'), JSON.stringify(caseFile('70001')));
    await gated('Benchmark', { BENCHMARK_CASES: cases, EXTRACTOR_FUNCTION: 'extractor' }).invoke({}, world.now);

    const record = world.record(orderMail(1001));
    for (const crash of [1, 2, 3]) await world.put(`attempts/${record.messageId}/${crash}.alone`, ' ');
    record.attributes.ApproximateReceiveCount = '3';
    await world.receive([record], { by: gated('Extractor') });
    return gate.calls;
  } finally {
    await gate.close();
    await world.close();
  }
}

const calls = [...aftermath.calls, ...(await rareCalls())];

describe.each([
  ['Extractor', ['events:PutEvents', 'sqs:ChangeMessageVisibility', 'sqs:SendMessage']],
  ['Benchmark', ['lambda:InvokeFunction']],
])('the synthesized policy of the %s', (name, ownActions) => {
  const statements = stack.one('IAM::Policy', name).PolicyDocument.Statement;
  const made = calls.filter(({ caller }) => caller.startsWith(name));
  const actions = ['bedrock:InvokeModel', 's3:GetObject', 's3:ListBucket', 's3:PutObject', ...ownActions];

  it('allows every call that its bundle made', () => {
    expect([...new Set(made.map(({ action }) => action))].sort()).toEqual(actions.toSorted());
    expect(denied(made, statements)).toEqual([]);
  });

  it.each(actions)('would not without %s', (action) => {
    const others = statements.filter(({ Action }) => ![Action].flat().includes(action));
    expect(denied(made, others)).toContainEqual(expect.stringContaining(action));
  });

  it('allows no write to the settings', () => {
    const write = { service: 's3', action: 's3:PutObject', resource: 'freight-intake/settings/review' };
    expect(denied([write], statements)).toHaveLength(1);
  });
});
