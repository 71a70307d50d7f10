import { costOf, DEFAULT_MODEL_ID } from '../../shared/aws/models.ts';
import { fixed, percent, table, target, usd } from './figures.ts';

const MOST_USD = 0.5;

/** What a message costs when these shares of the calls write and read its prefix. */
export function messageCost({ prefix, turn, output }, { writes = 0, reads = 1 - writes, cacheTtl } = {}) {
  const input = turn + prefix * (1 - writes - reads);
  const tokens = { input, output, cacheWrite: prefix * writes, cacheRead: prefix * reads };
  return costOf(tokens, { modelId: DEFAULT_MODEL_ID, cacheTtl });
}

export async function measure(bench) {
  const { ours, peer, counted, cases } = await bench.tokens();
  const rows = [
    ['peer, no cache point', peer, { reads: 0 }],
    ['peer, with one', peer, { writes: 1 / 1000, cacheTtl: '5m' }],
    ['**freight-intake**', ours, { writes: 1 / 1000 }],
  ].map(([name, tokens, cache]) => ({ name, ...tokens, cost: 1000 * messageCost(tokens, cache) }));
  const [uncached, cached, own] = rows.map(({ cost }) => cost);
  const written = ours.output / peer.output;
  return {
    targets: [
      target('model cost', "half an uncached peer's", percent(own / uncached), own <= uncached / 2),
      target('', "below a cached peer's", percent(own / cached), own < cached),
      target('', `at most ${usd(MOST_USD, 2)} for 1,000 messages`, usd(own), own <= MOST_USD),
      target('output tokens', "two thirds of the peer's", percent(written), written <= 2 / 3),
    ],
    text: table(
      [`mean of ${counted} of the ${cases} benchmark cases`, 'prefix', 'other input', 'output', '1,000 messages'],
      rows.map(({ name, prefix, turn, output, cost }) => [name, fixed(prefix), fixed(turn), fixed(output), usd(cost)]),
    ),
  };
}
