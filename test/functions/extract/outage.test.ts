import fc from 'fast-check';
import { describe, expect, it, vi } from 'vitest';
import { createHandler } from '../../../functions/extract/handler.ts';
import { waitAfter } from '../../../functions/extract/timing.ts';
import { CALL } from '../../../infra/stack/capacity.ts';
import { ModelFault } from '../../../shared/aws/bedrock-faults.ts';
import { orderMail, rightAnswer, START } from '../../support/deployed.ts';
import { servicesFor } from '../../support/services.ts';
import { synthesized } from '../../support/synth.ts';

const HOUR = 3600;
const OUTAGE = 6 * HOUR;
const { one } = await synthesized();
const queue = one('SQS::Queue', 'StorageQueue');
const { BatchSize, ScalingConfig } = one('Lambda::EventSourceMapping');

/**
 * Plays the synthesized queue and its pollers, in steps of one model call, while messages arrive evenly.
 * `handle` gives those that it hands back. Ends when all that arrived during the outage are gone.
 */
async function secondsToDrain(perDay, handle) {
  const due = new Map();
  const schedule = (message, second) => {
    const step = Math.ceil(second / CALL.seconds);
    due.set(step, [...(due.get(step) ?? []), message]);
  };
  let left = 0;
  for (let id = 0, sent = 0; sent < OUTAGE + HOUR; sent = (++id * 24 * HOUR) / perDay) {
    schedule({ id, sent, receives: 0 }, sent);
    if (sent < OUTAGE) left++;
  }

  const visible = [];
  let now = 0;
  for (; left > 0; now += CALL.seconds) {
    visible.push(...(due.get(now / CALL.seconds) ?? []));
    for (let poller = 0; poller < ScalingConfig.MaximumConcurrency && visible.length > 0; poller++) {
      const batch = visible.splice(0, BatchSize);
      for (const message of batch) {
        message.wait = queue.VisibilityTimeout;
        if (++message.receives > queue.RedrivePolicy.maxReceiveCount) throw new Error('A message became a dead letter');
      }
      const failed = await handle(batch, now);
      for (const message of failed) schedule(message, now + message.wait);
      left -= batch.filter((message) => message.sent < OUTAGE && !failed.includes(message)).length;
    }
  }
  return now - OUTAGE;
}

describe('a model outage of six hours', () => {
  it('drains through the handler within half an hour, with every order booked once and none held', async () => {
    vi.spyOn(process.stdout, 'write').mockReturnValue(true);
    const actions = [];
    const waits = new Set();
    let clock = 0;
    const answer = (question) =>
      clock < OUTAGE ? Promise.reject(new ModelFault('unavailable', new Error())) : rightAnswer(question);
    const handler = createHandler(
      servicesFor([answer], {
        now: () => new Date(START + clock * 1000),
        async announce(announcements) {
          actions.push(...announcements.map(({ action }) => action));
          return [];
        },
        queue: { hide: async ({ message }, wait) => waits.add(Object.assign(message, { wait }).wait) },
      }),
    );

    const seconds = await secondsToDrain(48, async (batch, now) => {
      clock = now;
      const Records = batch.map((message) => ({
        message,
        messageId: `m${message.id}`,
        attributes: { ApproximateReceiveCount: message.receives, SentTimestamp: START + message.sent * 1000 },
        body: JSON.stringify(orderMail(1000 + message.id)),
      }));
      const { batchItemFailures } = await handler({ Records }, { getRemainingTimeInMillis: () => 300_000 });
      return batch.filter(({ id }) => batchItemFailures.some(({ itemIdentifier }) => itemIdentifier === `m${id}`));
    }).finally(vi.restoreAllMocks);

    expect(seconds).toBeLessThan(HOUR / 2);
    // Twelve arrived during the outage, and one as it ended.
    expect(actions).toEqual(Array(13).fill('book'));
    expect(waits.size).toBeGreaterThan(20);
  });

  it.each([0, 1])('drains within half an hour at 50,000 messages a day, with a jitter of %d', async (jitter) => {
    const seconds = await secondsToDrain(50_000, (batch, now) =>
      now >= OUTAGE
        ? []
        : batch.map((message) => Object.assign(message, { wait: waitAfter(message.receives, jitter) })),
    );
    expect(seconds).toBeLessThan(HOUR / 2);
  });

  it('lets no message expire before it has become a dead letter', () => {
    const { maxReceiveCount } = queue.RedrivePolicy;
    const longest = waitAfter(maxReceiveCount, 1) + one('Lambda::Function', 'Extractor').Timeout;
    expect(maxReceiveCount * longest).toBeLessThan(queue.MessageRetentionPeriod);
    expect(queue.MessageRetentionPeriod).toBeLessThan(one('SQS::Queue', 'DeadLetters').MessageRetentionPeriod);
  });

  it('waits whole seconds, at most ten minutes, and never less after a further failure', () => {
    const property = fc.property(
      fc.integer({ min: 1, max: 2000 }),
      fc.double({ min: 0, max: 1, noNaN: true }),
      (n, random) => {
        const wait = waitAfter(n, random);
        return Number.isInteger(wait) && wait > 0 && wait <= 600 && waitAfter(n + 1, random) >= wait;
      },
    );
    fc.assert(property, { seed: 1 });
  });
});
