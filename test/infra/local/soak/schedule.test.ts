import fc from 'fast-check';
import { describe, expect, it, vi } from 'vitest';
import { FAULTS, scheduleOf } from '../../../../infra/local/soak/faults.ts';
import { MARKER, mailsOf, sendingOrder } from '../../../../infra/local/soak/mails.ts';

describe('the generated mails', () => {
  it('are as many as asked, each with its own id and the marker, and a tenth go twice', () => {
    const property = fc.property(fc.integer({ min: 1, max: 200 }), fc.nat(), (count, seed) => {
      const mails = mailsOf(count, seed);
      const sent = sendingOrder(mails, seed);
      expect(new Set(sent.map(({ id }) => id)).size).toBe(count);
      expect(sent).toHaveLength(count + Math.floor(count / 10));
      expect(mails.filter(({ body }) => !body.includes(MARKER))).toEqual([]);
    });
    fc.assert(property, { seed: 1, numRuns: 20 });
  });

  it('depend on the seed and the clock alone', () => {
    vi.setSystemTime('2027-01-04T08:00:00Z');
    const [first, again, other] = [1, 1, 2].map((seed) => mailsOf(50, seed).map(({ body }) => body));
    vi.useRealTimers();
    expect(again).toEqual(first);
    expect(other).not.toEqual(first);
  });
});

describe('the schedule of faults', () => {
  it('depends on the seed alone, and strikes only the calls that a fault is for', () => {
    const [first, again, other] = [1, 1, 2].map((seed) => {
      const schedule = scheduleOf(FAULTS, seed, 100);
      return Array.from({ length: 500 }, (_, i) => schedule.next(['bedrock'], `call ${i}`));
    });
    expect(again).toEqual(first);
    expect(other).not.toEqual(first);
    expect(new Set(first.flatMap((fault) => fault?.on ?? []))).toEqual(new Set(['bedrock']));
  });
});
