import type { SQSRecord } from 'aws-lambda';
import { FOLDERS } from '../../shared/pipeline/keys.ts';
import type { Outcome } from '../../shared/pipeline/services.ts';
import { mark } from './attempts.ts';
import { logRecord } from './report.ts';
import type { ExtractorServices } from './services.ts';

/** One crash may be the machine's. Three, with nothing else running, are the message's. */
const CRASHES_TO_SET_ASIDE = 3;
const LEASE_SECONDS = 60;
const RENEWAL_MS = 20_000;

/** A record that was in a batch that crashed. */
export interface Suspect {
  record: SQSRecord;
  crashes: number;
}

/**
 * Keeps a batch hidden for only a minute or so at a time while `work` runs. If the process dies or stalls, its records
 * come back that soon, each at its own moment, and so in different batches.
 */
export async function onShortLease(
  records: SQSRecord[],
  { queue }: ExtractorServices,
  work: () => Promise<void>,
): Promise<void> {
  const renew = () =>
    Promise.allSettled(
      records.map((record) => queue.hide(record, Math.round(LEASE_SECONDS * (1 + Math.random() / 2)))),
    );
  await renew();
  const renewal = setInterval(renew, RENEWAL_MS);
  try {
    await work();
  } finally {
    clearInterval(renewal);
  }
}

/** Call it while nothing else runs, so that a crash can be laid at this record's door. */
export async function takeAlone(
  { record, crashes }: Suspect,
  services: ExtractorServices,
  take: (record: SQSRecord) => Promise<Outcome[]>,
): Promise<Outcome[]> {
  if (crashes >= CRASHES_TO_SET_ASIDE) {
    await setAside(record, services);
    return [];
  }
  logRecord('alone', record, services, { crashes });
  await mark(record, 'alone', services.store);
  return take(record);
}

/** The dead-letter queue raises the alarm. The copy in the bucket outlasts that queue's 14 days. */
async function setAside(record: SQSRecord, services: ExtractorServices): Promise<void> {
  const { store, queue, deadLetterQueueArn } = services;
  const key = `${FOLDERS.setAside}${record.messageId}.txt`;
  await store.putIfAbsent(key, record.body);
  if (deadLetterQueueArn) await queue.send(deadLetterQueueArn, record.body);
  logRecord('set_aside', record, services, { key });
}
