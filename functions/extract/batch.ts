import type { SQSRecord } from 'aws-lambda';
import type { Announcement } from '../../shared/aws/events.ts';
import type { Outcome } from '../../shared/pipeline/services.ts';
import { take } from '../../shared/pipeline/take.ts';
import { crashesOf, mark, receivesOf } from './attempts.ts';
import { reportOutcome } from './report.ts';
import type { ExtractorServices } from './services.ts';
import { onShortLease, type Suspect, takeAlone } from './suspects.ts';
import { OutOfTime, Stalled, type TimeLimit, timeLimit } from './time-limit.ts';
import { waitAfter } from './timing.ts';

/** One record on its way through a batch. It is finished when it has outcomes and no error. */
interface Job {
  record: SQSRecord;
  outcomes: Outcome[];
  error?: Error;
}

/** EventBridge answered, but did not take this record's event. */
class NotAnnounced extends Error {
  override name = 'NotAnnounced';
}

/** Gives one entry for each record, in order. A record that fails does so alone, and comes back later. */
export async function takeBatch(
  records: SQSRecord[],
  remainingMs: number,
  services: ExtractorServices,
): Promise<PromiseSettledResult<void>[]> {
  const jobs: Job[] = records.map((record) => ({ record, outcomes: [] }));
  const limit = timeLimit(remainingMs);
  await work(jobs, limit, services).finally(limit.clear);
  await announce(jobs, services);
  return Promise.allSettled(
    jobs.map(async ({ record, error }) => {
      if (!error) return;
      // If this fails too, the record merely waits out the queue's own visibility timeout.
      await services.queue.hide(record, waitAfter(receivesOf(record), Math.random())).catch(() => {});
      throw error;
    }),
  );
}

/** Records run side by side. Those from a batch that crashed follow one at a time, the likeliest culprit last. */
async function work(jobs: Job[], limit: TimeLimit, services: ExtractorServices): Promise<void> {
  const { store } = services;
  const suspects: (Suspect & { job: Job })[] = [];

  async function takeRecord(record: SQSRecord): Promise<Outcome[]> {
    const enqueuedAt = new Date(Number(record.attributes.SentTimestamp)).toISOString();
    const outcomes = await take({ body: record.body, enqueuedAt, signal: limit.signal }, services);
    for (const outcome of outcomes) reportOutcome(outcome, record, services);
    return outcomes;
  }

  async function run(job: Job, outcomes: Promise<Outcome[]>): Promise<void> {
    try {
      job.outcomes = await limit.within(outcomes);
    } catch (error) {
      job.error = error instanceof Error ? error : new Error();
    }
  }

  /** Without this mark the record's next delivery runs alone, which is slower and no less safe. */
  async function markEnded({ record, error }: Job): Promise<void> {
    if (!(error instanceof Stalled)) await mark(record, 'ended', store).catch(() => {});
  }

  async function takeUnlessSuspect(job: Job): Promise<Outcome[]> {
    const crashes = await crashesOf(job.record, store);
    if (crashes === undefined) return takeRecord(job.record);
    suspects.push({ job, record: job.record, crashes });
    return [];
  }

  await Promise.all(
    jobs.map(async (job) => {
      await run(job, takeUnlessSuspect(job));
      if (job.error) await markEnded(job);
    }),
  );
  if (suspects.length === 0) return;

  const records = jobs.map(({ record }) => record);
  await onShortLease(records, services, async () => {
    for (const suspect of suspects.toSorted((a, b) => a.crashes - b.crashes)) {
      if (limit.isHalfGone()) {
        suspect.job.error = new OutOfTime();
        continue;
      }
      await run(suspect.job, takeAlone(suspect, services, takeRecord));
      await markEnded(suspect.job);
    }
  });
}

/** Also for an outcome that is not fresh: the delivery that stored it may have died before this step. */
async function announce(jobs: Job[], { announce, environment, bucket }: ExtractorServices): Promise<void> {
  const jobOf = new Map<Announcement, Job>();
  for (const job of jobs) {
    for (const outcome of job.outcomes) {
      if ('resolved' in outcome) continue;
      const { result_id, action } = 'result' in outcome ? outcome.result : outcome.rejection;
      jobOf.set({ result_id, environment, action, bucket, key: outcome.key }, job);
    }
  }
  try {
    const refused = await announce([...jobOf.keys()]);
    for (const [announcement, job] of jobOf) if (refused.includes(announcement)) job.error = new NotAnnounced();
  } catch (error) {
    for (const job of jobOf.values()) job.error = error as Error;
  }
}
