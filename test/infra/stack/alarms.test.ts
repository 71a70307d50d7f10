import { once } from 'node:events';
import { cpSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { afterAll, beforeAll, beforeEach, describe, expect, inject, it } from 'vitest';
import { Refusal } from '../../../infra/local/model-endpoint.ts';
import { pinBaseline } from '../../../shared/benchmark/archive.ts';
import { baselineOf } from '../../../shared/benchmark/baseline.ts';
import { point, pointsIn, whenOn } from '../../support/cloudwatch.ts';
import { answerRightly, deployed, NO_ORDER, orderMail, rightAnswer, START } from '../../support/deployed.ts';

const [MINUTE, HOUR, DAY] = [60_000, 3_600_000, 86_400_000];
const world = await deployed();
const { stack, extractor, record, receive, store } = world;
const alarms = Object.fromEntries(
  stack.all('CloudWatch::Alarm').map((alarm) => [alarm.AlarmName.split(': ')[1], alarm]),
);
const scratch = (name) => join(inject('scratch'), `alarms-${name}`);

// Lambda's own API, through which the benchmark asks the extractor what it runs.
let described = extractor;
const lambdaApi = createServer(async (request, response) => {
  response.end(JSON.stringify(await described.invoke(await json(request), world.now)));
});
await once(lambdaApi.listen(0, '127.0.0.1'), 'listening');
afterAll(() => Promise.all([world.close(), lambdaApi.close()]));

// One case stands in for the bundled ones, which would each need an answer.
mkdirSync(scratch('cases'));
const expected = {
  action: 'book',
  orders: [{ reference: '1000', price: { amount: 1290 }, totals: { weight_kg: 7350 } }],
};
writeFileSync(join(scratch('cases'), 'order.json'), JSON.stringify({ message: orderMail(1000), expected }));
const BENCHMARK_ENV = {
  BENCHMARK_CASES: scratch('cases'),
  BENCHMARK_TOKENS_PER_MINUTE: '1e12',
  EXTRACTOR_FUNCTION: 'extractor',
  AWS_ENDPOINT_URL_LAMBDA: `http://127.0.0.1:${lambdaApi.address().port}`,
};
const benchmark = world.lambda('Benchmark', BENCHMARK_ENV);

/** A built bundle in which one word of the prompt was changed afterwards. */
function tampered(name, env) {
  const folder = scratch(name);
  cpSync(stack.bundleOf(name), folder, { recursive: true });
  const code = readFileSync(join(folder, 'index.cjs'), 'utf8');
  writeFileSync(join(folder, 'index.cjs'), code.replace(/(id:"sops\/reefer".*?text:.)/s, '$1Please. '));
  return world.lambda(name, env, folder);
}

let mails = 1000;
const nextMail = () => record(orderMail(++mails));
const answering = (change) => async (request) => ({ input: change(rightAnswer(request), request) });
const breakingOnce = answering((answer, { messages }) => (messages.length === 1 ? { summary: 1 } : answer));
const failing = (name, status) => () => Promise.reject(new Refusal('No.', name, status));

/** The metrics that a bundle emits for some records, or for a benchmark run. */
async function emitted(by, records) {
  by.logs.length = 0;
  await (records ? receive(records, { by }) : by.invoke({}, world.now));
  return pointsIn(by.logs);
}

async function mailWith(answer) {
  world.answer = answer;
  return emitted(extractor, [nextMail()]);
}

/** A message that fails every five minutes for half an hour. */
async function retriedWith(answer) {
  world.answer = answer;
  const message = nextMail();
  const points = [];
  for (; world.now <= START + 30 * MINUTE; world.now += 5 * MINUTE)
    points.push(...(await emitted(extractor, [message])));
  return points;
}

/** The same metrics `count` times, spread over a span. */
const spread = (points, count, from, span = DAY) =>
  Array.from({ length: count }, (_, i) => points.map((each) => ({ ...each, time: from + (i * span) / count }))).flat();

const ofQueue = (name, metric, value) =>
  point(
    'AWS/SQS',
    metric,
    ['QueueName', { 'Fn::GetAtt': [stack.one('SQS::Queue', name).id, 'QueueName'] }],
    START,
    value,
  );
const crashOf = (name, time) =>
  point('AWS/Lambda', 'Errors', ['FunctionName', { Ref: stack.one('Lambda::Function', name).id }], time, 1);

const healthy = {};
const proven = new Set();

/** Every alarm that is on at some time after START, given a healthy benchmark run an hour before. */
function fired(points, { until = START + 3 * HOUR } = {}) {
  const all = [...spread(healthy.run, 1, START - HOUR), ...points];
  const names = Object.keys(alarms).filter((name) => whenOn(alarms[name], all, START, until).length > 0);
  for (const name of names) proven.add(name);
  return names;
}

/** A day's mail that ends at `end`. */
const day = (end, counts) => Object.entries(counts).flatMap(([kind, count]) => spread(healthy[kind], count, end - DAY));

beforeAll(async () => {
  healthy.run = await emitted(benchmark);
  const run = JSON.parse(await store.get(benchmark.logs.at(-1).key));
  await pinBaseline(baselineOf([run], 1, new Date(START)), store);
  healthy.book = await mailWith(answerRightly);
  healthy.hold = await mailWith(answering((answer) => ({ ...answer, action: 'hold' })));
  world.answer = answering(() => NO_ORDER);
  healthy.none = await emitted(extractor, [record({ id: 'thanks', body: `Thanks for Transport order 1.` })]);
  healthy.repaired = await mailWith(breakingOnce);
  healthy.throttled = await mailWith(failing('ThrottlingException', 429));
});
let runs = 0;
beforeEach(() => {
  // Runs are named by their time.
  Object.assign(world, { answer: answerRightly, now: START + 1000 * ++runs });
  described = extractor;
});

describe('no alarm fires', () => {
  it('on a desk without mail, over three daily runs', () => {
    expect(fired(spread(healthy.run, 3, START + 23 * HOUR, 3 * DAY), { until: START + 3 * DAY })).toEqual([]);
  });

  it('on a busy desk with the odd repair and throttled call', () => {
    const counts = { book: 300, hold: 100, none: 100, repaired: 12, throttled: 5 };
    expect(fired([-1, 0, 1].flatMap((n) => day(START + n * DAY, counts)))).toEqual([]);
  });

  it('on a quiet desk whose few mails are all held, or needed a repair', () => {
    expect(
      fired([
        ...day(START - DAY, { book: 4 }),
        ...day(START, { hold: 4 }),
        ...spread(healthy.repaired, 2, START, HOUR),
      ]),
    ).toEqual([]);
  });

  it('on a Monday after a Sunday without mail', () => {
    expect(fired(day(START, { book: 200, hold: 150, none: 150 }))).toEqual([]);
  });

  it('on a Saturday of newsletters', () => {
    expect(fired([...day(START - DAY, { book: 300, hold: 100, none: 100 }), ...day(START, { none: 60 })])).toEqual([]);
  });

  it('for a benchmark case that fails once and passes its reruns', async () => {
    let calls = 0;
    world.answer = answering((answer) => (calls++ === 0 ? { ...answer, action: 'hold' } : answer));
    expect(fired(await emitted(benchmark))).toEqual([]);
    expect(calls).toBe(3);
  });

  it('for a run in the middle of a deploy, once the next run agrees', async () => {
    described = world.lambda('Extractor', { MODEL_ID: 'eu.anthropic.claude-sonnet-5' });
    expect(fired([...(await emitted(benchmark)), ...spread(healthy.run, 1, START + 20 * MINUTE)])).toEqual([]);
  });
});

describe('in the extractor', () => {
  it.each([
    ['ServiceUnavailableException', 503, []],
    ['ThrottlingException', 429, ['throttled']],
    ['AccessDeniedException', 403, ['access denied']],
    ['ResourceNotFoundException', 404, ['wrong model']],
  ])('a lasting %s says that mail waits, and why', async (name, status, why) => {
    expect(fired(await retriedWith(failing(name, status)))).toEqual(['waiting too long', ...why]);
  });

  it('a missing bucket is a fault', async () => {
    expect(fired(await emitted(world.lambda('Extractor', { RESULTS_BUCKET: 'gone' }), [nextMail()]))).toEqual([
      'faults',
    ]);
  });

  it('a broken message is a rejection', async () => {
    expect(fired(await emitted(extractor, [record('{"body":')]))).toEqual(['rejected messages']);
  });

  it('a prompt that was edited after its release is a hash mismatch', async () => {
    expect(fired(await emitted(tampered('Extractor'), [nextMail()]))).toEqual(['hash mismatch']);
  });

  it('one repair in ten is too many', () => {
    expect(fired([...spread(healthy.book, 36, START, HOUR), ...spread(healthy.repaired, 4, START, HOUR)])).toEqual([
      'schema violations',
    ]);
  });

  it.each([
    ['hold', 'more holds'],
    ['none', 'more without an order'],
  ])('a jump in %s is noticed', (kind, alarm) => {
    const usual = { book: 60, hold: 20, none: 20 };
    expect(fired([...day(START - DAY, usual), ...day(START, { ...usual, book: 15, [kind]: 65 })])).toEqual([alarm]);
  });
});

describe("from AWS's own metrics, which no local service sends", () => {
  it.each([
    ['dead letters', [ofQueue('DeadLetters', 'ApproximateNumberOfMessagesVisible', 1)]],
    ['waiting too long', [ofQueue('StorageQueue', 'ApproximateAgeOfOldestMessage', 1000)]],
    ['crashes', [crashOf('Extractor', START), crashOf('Extractor', START + 6 * MINUTE)]],
    ['benchmark did not finish', [crashOf('Benchmark', START)]],
  ])('%s fires', (alarm, points) => {
    expect(fired(points)).toEqual([alarm]);
  });
});

describe('in the benchmark', () => {
  it('a booking where the label says hold fires until a run passes', async () => {
    mkdirSync(scratch('held'));
    writeFileSync(
      join(scratch('held'), 'held.json'),
      JSON.stringify({ message: orderMail(999), expected: { action: 'hold' } }),
    );
    const points = await emitted(world.lambda('Benchmark', { ...BENCHMARK_ENV, BENCHMARK_CASES: scratch('held') }));
    const mended = [...points, ...spread(healthy.run, 1, START + DAY)];
    expect(fired(points)).toEqual(['wrong booking']);
    expect(whenOn(alarms['wrong booking'], mended, START, START + 2 * DAY).at(-1)).toBe(START + DAY);
  });

  it.each([
    [['dropped order', 'accuracy'], answering(() => NO_ORDER)],
    [['accuracy'], answering((answer) => ({ ...answer, action: 'hold' }))],
    [['benchmark schema violations'], breakingOnce],
    [['benchmark did not finish'], failing('AccessDeniedException', 403)],
  ])('%j fires', async (names, answer) => {
    world.answer = answer;
    expect(fired(await emitted(benchmark))).toEqual(names);
  });

  it('an extractor on another model is noticed within an hour', async () => {
    described = world.lambda('Extractor', { MODEL_ID: 'eu.anthropic.claude-sonnet-5' });
    expect(fired(await emitted(benchmark), { until: START + HOUR })).toEqual(['extractor not benchmarked']);
  });

  it('another prompt under a version that has run before is noticed', async () => {
    expect(fired(await emitted(tampered('Benchmark', BENCHMARK_ENV)))).toEqual([
      'hash mismatch',
      'version reused',
      'extractor not benchmarked',
    ]);
  });

  it('a run that is due is missed within three hours', () => {
    expect(fired([], { until: START + 24 * HOUR })).toEqual([]);
    expect(fired([], { until: START + 26 * HOUR })).toEqual(['benchmark did not run']);
  });
});

it('has seen every alarm fire', () => {
  expect([...proven].sort()).toEqual(Object.keys(alarms).sort());
});
