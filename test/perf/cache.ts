import { promptCache } from '../../infra/local/prompt-cache.ts';
import { CALL } from '../../infra/stack/capacity.ts';
import { CACHE_TTLS, DEFAULT_CACHE_TTL, DEFAULT_MODEL_ID } from '../../shared/aws/models.ts';
import { fixed, percent, sum, table, target, times, usd } from './figures.ts';
import { messageCost } from './model-cost.ts';
import { arrivals, BURST, DAY_MS, seeded } from './traffic.ts';

/** Only hits and misses are taken from the simulation, so any prefix that is long enough will do. */
const PREFIX = { text: 'rule '.repeat(400) };

/** How many calls write the prefix, from a cold cache. An entry exists only once its call has been answered. */
function writesIn(starts, ttl) {
  let now = 0;
  const cache = promptCache(() => now);
  const request = { system: [PREFIX, { cachePoint: { type: 'default', ttl } }] };
  const waiting = [];
  let writes = 0;
  for (const start of starts) {
    while (waiting[0]?.due <= start) {
      now = waiting[0].due;
      waiting.shift().answered();
    }
    now = start;
    const { counts, answered } = cache(DEFAULT_MODEL_ID, request);
    if (counts.cacheWriteInputTokens > 0) writes++;
    waiting.push({ due: start + CALL.seconds * 1000, answered });
  }
  return writes;
}

export async function measure(bench) {
  const { ours } = await bench.tokens();
  const random = seeded();
  const minutes = DAY_MS / 60_000;
  const traffic = [
    ...[50, 500, 50_000].map((count) => [
      `${fixed(count)} a day`,
      times(50_000 / count, () => arrivals(count, random)),
    ]),
    ['one a minute, at random', times(30, () => times(minutes, () => random() * DAY_MS).sort((a, b) => a - b))],
    [`${BURST} at once, alone`, [times(BURST, () => 0)]],
  ];
  const rows = traffic.map(([name, days]) => {
    const shares = CACHE_TTLS.map((ttl) => [ttl, sum(days.map((day) => writesIn(day, ttl))) / days.flat().length]);
    return { name, writes: Object.fromEntries(shares) };
  });
  const read = 1 - rows[3].writes[DEFAULT_CACHE_TTL];
  return {
    targets: [target('prefix read from the cache', '95% at one message a minute', percent(read, 1), read >= 0.95)],
    text: table(
      ['traffic', ...CACHE_TTLS.flatMap((ttl) => [`${ttl}: read`, '1,000 messages']), 'no cache point'],
      rows.map(({ name, writes }) => [
        name,
        ...CACHE_TTLS.flatMap((cacheTtl) => [
          percent(1 - writes[cacheTtl], 1),
          usd(1000 * messageCost(ours, { writes: writes[cacheTtl], cacheTtl })),
        ]),
        usd(1000 * messageCost(ours, { reads: 0 })),
      ]),
    ),
  };
}
