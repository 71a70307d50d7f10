import assert from 'node:assert/strict';
import { fixed, interleaved, medians, percent, quantile, table, target, times } from './figures.ts';
import { eventOf, withHandler } from './handler-process.ts';
import { asPeer, numberIn, orderAnswer, orderMail } from './orders.ts';
import { buildCallAndResult, buildPeers } from './setup.ts';

const WARM_UP = 30;
const TIMED = 70;
const MODEL_MS = 300;

const ours = (request) => orderAnswer(numberIn(request));
const theirs = (request) => asPeer(ours(request), orderMail(numberIn(request)));

async function sample(handler, bench) {
  const { aws } = bench;
  aws.reset(handler.answer);
  let sent = 0;
  const event = (size) => eventOf(...times(size, () => orderMail(++sent)));
  const singles = (count) => times(count, () => event(1));
  const figures = await withHandler(handler, bench, async (invoke) => {
    const cold = await invoke(event(1));
    await invoke(...singles(WARM_UP), event(10));
    const warm = await invoke(...singles(TIMED));
    aws.modelMs = MODEL_MS;
    const one = await invoke(event(1));
    const ten = await invoke(event(10));
    return {
      cold: cold.ms,
      coldCpu: cold.cpu,
      firstMb: cold.mb,
      mb: ten.mb,
      cpu: warm.cpu / TIMED,
      one: one.ms,
      ten: ten.ms,
    };
  });
  if (!handler.answer) return figures;
  // The reference order grows stale on a real clock.
  const isBooked = ({ orders, reasons }) =>
    orders[0].stops.length === 2 && !reasons?.some(({ code }) => code !== 'stale');
  assert.equal(aws.calls.model, sent, `${handler.name} must call the model once for each message`);
  assert.equal(aws.results().filter(isBooked).length, sent, `${handler.name} must book each message`);
  return figures;
}

export async function measure(bench) {
  const [nothing, ...libraries] = await buildPeers(bench.extractor, bench.aws);
  const handlers = [
    nothing,
    ...libraries.map((peer) => ({ ...peer, answer: theirs })),
    { ...buildCallAndResult(bench.extractor), answer: ours },
    { ...bench.extractor, answer: ours },
  ];
  const samples = await interleaved(handlers, bench.rounds, (handler) => sample(handler, bench));
  const empty = medians(samples[0]);
  const rows = samples.slice(1).map((taken, i) => {
    const own = medians(taken);
    const colds = taken.map(({ cold }) => cold - empty.cold);
    const spread = [0.25, 0.75].map((share) => fixed(quantile(colds, share))).join(' to ');
    const less = ['cold', 'coldCpu', 'firstMb', 'mb'].map((key) => [key, own[key] - empty[key]]);
    return { ...own, ...Object.fromEntries(less), spread, name: handlers[i + 1].name };
  });
  const [job, whole] = rows.slice(-2);
  const against = (own, key, unit, digits = 0) => {
    const best = rows.slice(0, -2).toSorted((a, b) => a[key] - b[key])[0];
    const text = `${fixed(own[key], digits)} ${unit}; ${best.name} ${fixed(best[key], digits)} ${unit}`;
    return { text, share: own[key] / best[key] };
  };
  const [cold, memory, cpu] = [against(whole, 'cold', 'ms'), against(whole, 'mb', 'MB'), against(job, 'cpu', 'ms', 2)];
  const slower = whole.ten / whole.one - 1;
  return {
    targets: [
      target('cold start to first result', "below every peer's", cold.text, cold.share < 1),
      target('', "the aim: half the fastest one's", percent(cold.share), cold.share <= 0.5),
      target('peak memory for text mail', "below every peer's", memory.text, memory.share < 1),
      target('warm CPU, model call and result', "below every peer's", cpu.text, cpu.share < 1),
      target('a batch of ten', 'within 15% of one call', `${percent(slower)} more`, slower <= 0.15),
    ],
    text: table(
      [
        'handler',
        'cold ms',
        'quartiles',
        'cold CPU ms',
        'MB, first mail',
        'MB, peak',
        'warm CPU ms',
        'one call ms',
        'ten ms',
      ],
      rows.map((row) => [
        row.name,
        fixed(row.cold),
        row.spread,
        ...[row.coldCpu, row.firstMb, row.mb].map((value) => fixed(value)),
        fixed(row.cpu, 2),
        fixed(row.one),
        fixed(row.ten),
      ]),
    ).concat(
      `\n\nCold start and memory are less an empty handler's ${fixed(empty.cold)} ms and ${fixed(empty.mb)} MB.`,
    ),
  };
}
