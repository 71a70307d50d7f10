import { setTimeout as sleep } from 'node:timers/promises';
import { PutObjectCommand } from '@aws-sdk/client-s3';
import { GetQueueAttributesCommand } from '@aws-sdk/client-sqs';
import pMap from 'p-map';
import type { Announcement } from '../../../shared/aws/events.ts';
import { s3Store } from '../../../shared/aws/s3.ts';
import type { Rejection, Result } from '../../../shared/domain/result.ts';
import { FOLDERS } from '../../../shared/pipeline/keys.ts';
import { getJson } from '../../../shared/pipeline/store.ts';
import { type LocalAws, startLocalAws } from '../aws.ts';
import { type LocalLambda, type LogLine, lambdaOf } from '../lambda.ts';
import { startModelEndpoint } from '../model-endpoint.ts';
import type { Synthesized } from '../template.ts';
import type { Call } from './calls.ts';
import { FAULTS, scheduleOf } from './faults.ts';
import { startGate } from './gate.ts';
import { mailsOf, type SoakMail, sendingOrder } from './mails.ts';
import { scriptedModel } from './model.ts';
import { pollerOf, queueSettingsOf } from './poller.ts';

const IDLE_MS = 100;
/** A run that takes longer is stopped, and fails for what is left in the queue. */
const patienceMs = (messages: number): number => 120_000 + 500 * messages;

export interface SoakOptions {
  messages: number;
  seed: number;
  workers: number;
  onSent?(sent: number, of: number): void;
}

/** All that a run left behind. */
export interface Aftermath {
  mails: SoakMail[];
  sent: number;
  outcomes: { key: string; stored: Result | Rejection }[];
  events: Announcement[];
  logs: LogLine[];
  /** The ids of the mails for which the model itself failed. */
  excused: Set<string>;
  /** In the queue or its dead-letter queue. */
  left: number;
  crashes: string[];
  calls: Call[];
  struck: Record<string, number>;
}

async function lengthOf({ sqs }: LocalAws, QueueUrl: string): Promise<number> {
  const { Attributes = {} } = await sqs.send(new GetQueueAttributesCommand({ QueueUrl, AttributeNames: ['All'] }));
  return Number(Attributes.ApproximateNumberOfMessages) + Number(Attributes.ApproximateNumberOfMessagesNotVisible);
}

function send(aws: LocalAws, { kind, id, body }: SoakMail): Promise<unknown> {
  if (kind !== 'file') return aws.send(body);
  return aws.s3.send(new PutObjectCommand({ Bucket: aws.bucket, Key: `${FOLDERS.inbox}${id}.eml`, Body: body }));
}

async function outcomesIn({ s3, bucket }: LocalAws): Promise<Aftermath['outcomes']> {
  const store = s3Store(s3, bucket);
  const keys = [...(await store.list(FOLDERS.results)), ...(await store.list(FOLDERS.rejected))];
  const read = async (key: string) => ({ key, stored: (await getJson(store, key)) as Result | Rejection });
  return pMap(keys, read, { concurrency: 8 });
}

export async function soak(stack: Synthesized, options: SoakOptions): Promise<Aftermath> {
  const { messages, seed } = options;
  const settings = queueSettingsOf(stack);
  const mails = mailsOf(messages, seed);
  const sending = sendingOrder(mails, seed);
  const schedule = scheduleOf(FAULTS, seed, messages * 3);
  const { backend, excused } = scriptedModel(mails, schedule);

  const [aws, model] = await Promise.all([startLocalAws({ queue: settings }), startModelEndpoint(backend)]);
  const workers = new Map<string, LocalLambda>();
  const gate = await startGate({ aws: aws.endpoint, model: model.url, schedule, workers });
  const env = { ...stack.variablesOf('Extractor'), ...aws.env, AWS_ENDPOINT_URL: gate.url };
  while (workers.size < options.workers) {
    const key = `Extractor-${workers.size}`;
    workers.set(key, lambdaOf(stack.bundleOf('Extractor'), { ...env, AWS_ACCESS_KEY_ID: key }));
  }
  const { poll, crashes } = pollerOf(aws, gate, settings);
  let end = performance.now() + patienceMs(messages);
  let sent = 0;

  /** The queue is fed as it drains. While it is short, copies reach the workers together. */
  async function work(worker: LocalLambda): Promise<void> {
    while (performance.now() < end) {
      const waiting = await lengthOf(aws, aws.queueUrl);
      const next =
        waiting < 3 * workers.size * settings.batchSize ? sending.slice(sent, sent + settings.batchSize) : [];
      if (waiting === 0 && next.length === 0) return;
      sent += next.length;
      await Promise.all(next.map((mail) => send(aws, mail)));
      options.onSent?.(sent, sending.length);
      if ((await poll(worker)) === 0) await sleep(IDLE_MS);
    }
  }

  try {
    await Promise.all([...workers.values()].map(work));
    return {
      mails,
      sent,
      outcomes: await outcomesIn(aws),
      events: aws.events.map(({ detail }) => detail),
      logs: [...workers.values()].flatMap(({ logs }) => logs),
      excused,
      left: (await lengthOf(aws, aws.queueUrl)) + (await lengthOf(aws, aws.deadLetterQueueUrl)),
      crashes,
      calls: gate.calls,
      struck: schedule.struck,
    };
  } finally {
    end = 0;
    await Promise.all([...workers.values()].map(({ kill }) => kill()));
    await gate.close();
    await Promise.all([aws.close(), model.close()]);
  }
}
