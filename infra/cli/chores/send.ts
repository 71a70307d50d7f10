import { setTimeout as sleep } from 'node:timers/promises';
import { PutObjectCommand } from '@aws-sdk/client-s3';
import pMap from 'p-map';
import { statusOf } from '../../../shared/aws/log.ts';
import type { Rejection, Result } from '../../../shared/domain/result.ts';
import { nameFor, sha } from '../../../shared/pipeline/hash.ts';
import { FOLDERS } from '../../../shared/pipeline/keys.ts';
import type { Delivery, Services } from '../../../shared/pipeline/services.ts';
import { jsonTextOf } from '../../../shared/reading/text.ts';
import { unwrap } from '../../../shared/reading/unwrap.ts';
import { LOCAL_PATIENCE_SECONDS } from '../../local/serve-address.ts';
import type { Environment } from '../environment.ts';
import { filesAt, inputsIn } from '../inputs.ts';
import { jsonLine, note } from '../terminal.ts';
import { UsageError } from '../usage.ts';
import { chore, counted } from './chore.ts';
import { listing } from './find.ts';
import { enqueue } from './queues.ts';
import { servicesOf } from './services.ts';
import { AT_ONCE } from './stored.ts';
import { eventFor, keptFor, outcomeOf } from './trace.ts';

const PATIENCE_SECONDS = 360;
const MAX_QUEUE_BYTES = 1024 * 1024;

const help = `Usage: freight-intake send PATH… --env NAME [OPTION…]

Sends files or folders, of every kind that "extract" reads. Message JSON goes on the queue; other files, and JSON
too large for it, go through the bucket's inbox. Sending a file again books nothing twice.

  --wait              wait for the results and print them
  --json              with --wait, print one result a line, not a table
  --timeout SECONDS   how long to wait (default: ${PATIENCE_SECONDS}, and ${LOCAL_PATIENCE_SECONDS} locally)`;

const options = { wait: { type: 'boolean' }, json: { type: 'boolean' }, timeout: { type: 'string' } } as const;

interface Sent {
  source: string;
  /** What the extractor gets from the queue. */
  body: string;
  at: string;
}

export const run = chore(
  { help, options, takes: 'at least one file or folder, or - for standard input', most: Number.POSITIVE_INFINITY },
  async (environment, { wait, json, timeout }, paths) => {
    const seconds = Number(timeout ?? (environment.isLocal ? LOCAL_PATIENCE_SECONDS : PATIENCE_SECONDS));
    if (!(seconds >= 0)) throw new UsageError('--timeout takes a number of seconds.');
    if (!wait && (json || timeout)) throw new UsageError('--json and --timeout need --wait.');
    const services = servicesOf(environment);
    const sent: Sent[] = [];
    let failures = 0;
    const fail = (source: string, why: string): void => {
      failures += 1;
      note(`${source}: ${why}`);
    };

    for await (const { source, ...input } of inputsIn(filesAt(paths))) {
      const went = 'unread' in input ? { refused: input.unread } : await send(input.delivery, environment, services);
      if ('refused' in went) fail(source, `Not sent. ${went.refused}`);
      else sent.push({ source, body: went.body, at: new Date().toISOString() });
    }
    note(`Sent ${counted(sent.length, 'message')} to ${environment.name}.`);
    if (!wait) return failures > 0 ? 1 : 0;

    const deadline = Date.now() + seconds * 1000;
    const results: Result[] = [];
    for (const [source, outcome] of (await pMap(sent, (one) => awaited(one, deadline, services), AT_ONCE)).flat()) {
      if (!outcome)
        fail(source, `No result yet; it stays queued. See: freight-intake doctor --env ${environment.name}`);
      else if (outcome === 'forgotten') fail(source, 'It was forgotten on request, and is not read again.');
      else if (outcome.action === 'rejected') fail(source, `Rejected. ${outcome.reason}`);
      else results.push(outcome);
    }
    if (results.length > 0) console.log(json ? results.map(jsonLine).join('\n') : listing(results));
    return failures > 0 ? 1 : 0;
  },
);

async function send(
  { body, name = 'message' }: Delivery,
  environment: Environment,
  { objects }: Services,
): Promise<{ body: string } | { refused: string }> {
  const [first] = await unwrap(body, objects, name);
  if (first && 'rejected' in first) return { refused: first.rejected };
  const json = typeof body === 'string' ? body : await jsonTextOf(body);
  if (json && Buffer.byteLength(json) <= MAX_QUEUE_BYTES && !/[\ufffe\uffff]/.test(json)) {
    await enqueue(json, environment);
    return { body: json };
  }

  // The same file has the same key, so sending it again is a retry. Without an id or a date, that holds for one day.
  const isIdentified = first && 'arrival' in first && first.arrival.identified;
  const folder = nameFor(sha(body, 32), isIdentified || new Date().toISOString().slice(0, 10));
  const file = { bucket: environment.outputs.bucket, key: `${FOLDERS.inbox}${folder}/${name}` };
  try {
    const put = new PutObjectCommand({ Bucket: file.bucket, Key: file.key, Body: body, IfNoneMatch: '*' });
    return { body: eventFor({ ...file, versionId: (await environment.s3.send(put)).VersionId }) };
  } catch (error) {
    if (statusOf(error) !== 412) throw error;
    const event = eventFor(await objects.pin(file));
    await enqueue(event, environment);
    return { body: event };
  }
}

type Ending = [source: string, outcome: Result | Rejection | 'forgotten' | undefined];

async function awaited({ source, body, at }: Sent, deadline: number, services: Services): Promise<Ending[]> {
  for (let pause = 50; ; pause = Math.min(pause * 1.5, 2000)) {
    const kept = await keptFor(body, at, services);
    const outcomes = await Promise.all(
      kept.map((one) => one && (one.forgotten ? 'forgotten' : outcomeOf(one, services.store))),
    );
    if (outcomes.every(Boolean) || Date.now() >= deadline) return outcomes.map((outcome) => [source, outcome]);
    await sleep(pause);
  }
}
