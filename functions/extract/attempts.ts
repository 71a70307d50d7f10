// A receive count cannot tell a crash from an outage, so retried messages leave empty marks in the bucket:
// `ended` when the process outlived a delivery, and `alone` before a delivery that has the process to itself.
// A first delivery that succeeds reads and writes none.
import type { SQSRecord } from 'aws-lambda';
import { FOLDERS } from '../../shared/pipeline/keys.ts';
import type { Store } from '../../shared/pipeline/store.ts';

export const receivesOf = (record: SQSRecord): number => Number(record.attributes.ApproximateReceiveCount);

const folderOf = (record: SQSRecord): string => `${FOLDERS.attempts}${record.messageId}/`;

export async function mark(record: SQSRecord, what: 'alone' | 'ended', store: Store): Promise<void> {
  await store.putIfAbsent(`${folderOf(record)}${receivesOf(record)}.${what}`, '');
}

/** For a record whose last delivery never ended: how often a process has died while working on it alone. */
export async function crashesOf(record: SQSRecord, store: Store): Promise<number | undefined> {
  const last = receivesOf(record) - 1;
  if (last === 0 || (await store.get(`${folderOf(record)}${last}.ended`)) !== undefined) return undefined;
  const marks = await store.list(folderOf(record));
  return marks.filter((key) => key.endsWith('.alone') && !marks.includes(key.replace(/alone$/, 'ended'))).length;
}
