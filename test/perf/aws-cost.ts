import { recordedAnswers } from '../../infra/local/recorded-answers.ts';
import { CALL } from '../../infra/stack/capacity.ts';
import { METRICS } from '../../shared/aws/metrics.ts';
import { loadCases } from '../../shared/benchmark/cases.ts';
import { fixed, percent, sum, table, target, usd } from './figures.ts';
import { eventOf, withHandler } from './handler-process.ts';
import { messageCost } from './model-cost.ts';
import { CASES, recordedLines } from './setup.ts';
import { arrivals, DAY_MS, seeded } from './traffic.ts';

/** US dollars, at the list prices of us-east-1, with no free tier. */
const PRICE = {
  gbSecond: 0.0000133334,
  invocation: 0.2e-6,
  put: 5e-6,
  get: 0.4e-6,
  gbMonth: 0.023,
  sqs: 0.4e-6,
  event: 1e-6,
  logGb: 0.5,
  metricMonth: 0.3,
  alarmMonth: 0.1,
  dashboardMonth: 3,
};
/** Assumed for a call to S3 or EventBridge. */
const ROUND_TRIP_SECONDS = 0.03;
/** Booked, Held and NoOrder. */
const COUNTED = 3;
const MESSAGES = 50_000;
const DAYS = 30;
const GB = 2 ** 30;
/** Lambda's own three lines for an invocation. */
const PLATFORM_LOG_BYTES = 350;
/** The long polls that Lambda keeps open on a queue, each for 20 seconds. */
const POLLERS = 5;
const IDLE_POLLS = (POLLERS * DAY_MS) / 20_000;

/** What the bundle asks of AWS for a benchmark message, on average. Each case starts from an empty bucket. */
async function meanCalls(bench) {
  const { aws } = bench;
  // The request differs from the recorded one where a case has a desk of its own.
  const backend = recordedAnswers(recordedLines().map(({ id, answer }) => ({ id, answer })));
  aws.reset(async (request) => (await backend(request)).input);
  const answered = new Set(recordedLines().map(({ id }) => id));
  const cases = (await loadCases([CASES])).filter(({ id, message }) => answered.has(id) && !message.file);
  return withHandler(bench.extractor, bench, async (invoke) => {
    const replies = [];
    for (const { earlier = [], message } of cases) {
      aws.objects.clear();
      for (const each of [...earlier, message]) replies.push(await invoke(eventOf(each)));
    }
    const totals = { list: 0, ...aws.calls, logged: replies.at(-1).logged };
    return Object.fromEntries(Object.entries(totals).map(([unit, total]) => [unit, total / replies.length]));
  });
}

/** Invocations for each message, if the pollers take the messages in turn and each gathers a batch of its own. */
function batchShare({ BatchSize, MaximumBatchingWindowInSeconds }) {
  const open = [];
  let invocations = 0;
  for (const [i, moment] of arrivals(MESSAGES, seeded()).entries()) {
    const batch = open[i % POLLERS];
    if (batch && moment <= batch.closes && ++batch.size <= BatchSize) continue;
    open[i % POLLERS] = { closes: moment + MaximumBatchingWindowInSeconds * 1000, size: 1 };
    invocations++;
  }
  return invocations / MESSAGES;
}

export async function measure(bench) {
  const { stack } = bench;
  const { ours, cases } = await bench.tokens();
  const calls = await meanCalls(bench);
  const share = batchShare(stack.one('Lambda::EventSourceMapping'));
  const { MemorySize } = stack.one('Lambda::Function', 'Extractor');
  const seconds = CALL.seconds + (calls.put + calls.get + calls.list + calls.event) * ROUND_TRIP_SECONDS;
  const lambda = share * (PRICE.invocation + seconds * (MemorySize / 1024) * PRICE.gbSecond);
  const logged = calls.logged + share * PLATFORM_LOG_BYTES;
  const requests = `${fixed(calls.put, 1)} puts, ${fixed(calls.list, 1)} lists, ${fixed(calls.get, 1)} gets`;
  const perMessage = [
    ['Lambda', `${fixed(share, 2)} invocations of ${fixed(seconds, 2)} s at ${fixed(MemorySize)} MB`, lambda],
    ['S3 requests', requests, (calls.put + calls.list) * PRICE.put + calls.get * PRICE.get],
    ['S3 storage', `${fixed(calls.bytes / 1024, 1)} KB for a month`, (calls.bytes / GB) * PRICE.gbMonth],
    ['SQS', `a send, and ${fixed(2 * share, 2)} receives and deletes`, (1 + 2 * share) * PRICE.sqs],
    ['EventBridge', `${fixed(calls.event, 1)} events`, calls.event * PRICE.event],
    ['CloudWatch Logs', `${fixed(logged)} bytes`, (logged / GB) * PRICE.logGb],
    ['CloudWatch metrics', `${COUNTED} that are sent all day`, (COUNTED * PRICE.metricMonth) / DAYS / MESSAGES],
  ];
  const total = sum(perMessage.map(([, , cost]) => cost));
  const model = messageCost(ours);

  const alarms = stack.all('CloudWatch::Alarm');
  const watched = sum(alarms.map(({ Metrics }) => Metrics?.filter(({ MetricStat }) => MetricStat).length ?? 1));
  const benchmarkGb = stack.one('Lambda::Function', 'Benchmark').MemorySize / 1024;
  const benchmarkSeconds = (cases * CALL.tokens * 60) / stack.variablesOf('Benchmark').BENCHMARK_TOKENS_PER_MINUTE;
  const benchmarkMetrics = Object.keys(METRICS).length - Object.keys(METRICS).indexOf('HashMismatch');
  const idle = [
    ['alarms', `${alarms.length}, on ${watched} metrics`, watched * PRICE.alarmMonth],
    ['dashboard', "free as one of an account's first three", PRICE.dashboardMonth],
    ['polls of the empty queue', `${fixed(IDLE_POLLS)} a day`, DAYS * IDLE_POLLS * PRICE.sqs],
    [
      'daily benchmark',
      `${cases} model calls, ${fixed(benchmarkSeconds)} s of Lambda, ${benchmarkMetrics} metrics for an hour`,
      DAYS * (cases * model + benchmarkSeconds * benchmarkGb * PRICE.gbSecond) +
        (benchmarkMetrics * PRICE.metricMonth) / 24,
    ],
  ];
  const monthly = sum(idle.map(([, , cost]) => cost));
  const measured = `${percent(total / model)}; idle, ${usd(monthly, 2)} a month`;
  return {
    targets: [target('AWS at 50,000 a day', "under 25% of the model's cost", measured, total < model / 4)],
    text: [
      table(
        ['service', 'for a message', '1,000 messages'],
        [...perMessage, ['**together**', '', total], ['the model, on a warm cache', '', model]].map(
          ([name, use, cost]) => [name, use, usd(cost * 1000, 4)],
        ),
        2,
      ),
      table(
        ['idle environment', '', 'a month'],
        [...idle, ['**together**', '', monthly]].map(([name, use, cost]) => [name, use, usd(cost, 2)]),
        2,
      ),
    ].join('\n\n'),
  };
}
