import { fork } from 'node:child_process';
import { once } from 'node:events';
import { devNull } from 'node:os';
import { join } from 'node:path';
import { BUCKET } from './fake-aws.ts';

/** A child inherits no variable, so nothing that it does can reach an account. */
export const environmentFor = (aws) => ({
  AWS_REGION: 'eu-central-1',
  AWS_ACCESS_KEY_ID: 'dummy',
  AWS_SECRET_ACCESS_KEY: 'dummy',
  AWS_ENDPOINT_URL: aws.url,
  AWS_ENDPOINT_URL_BEDROCK_RUNTIME: aws.url,
  AWS_EC2_METADATA_DISABLED: 'true',
  AWS_CONFIG_FILE: devNull,
  AWS_SHARED_CREDENTIALS_FILE: devNull,
  RESULTS_BUCKET: BUCKET,
  NODE_NO_WARNINGS: '1',
});

let records = 0;

/** An SQS event with one record for each message. */
export const eventOf = (...messages) => ({
  Records: messages.map((message) => ({
    messageId: `record-${++records}`,
    receiptHandle: `receipt-${records}`,
    eventSourceARN: 'arn:aws:sqs:eu-central-1:000000000000:messages',
    attributes: { ApproximateReceiveCount: '1', SentTimestamp: String(Date.now()) },
    body: JSON.stringify(message),
  })),
});

/** Puts a file in the inbox, and gives S3's notification of it. */
export function dropped(aws, name, bytes) {
  aws.objects.set(`inbox/${name}`, bytes);
  return eventOf({ Records: [{ s3: { bucket: { name: BUCKET }, object: { key: `inbox/${name}`, versionId: '1' } } }] });
}

/** Runs `work` against a fresh process. The first `invoke` counts its time and CPU from the spawn. */
export async function withHandler({ name, path, env }, { node, aws }, work) {
  let since: number | undefined = performance.now();
  const child = fork(join(import.meta.dirname, 'runner.cjs'), [path], {
    execPath: node,
    execArgv: [],
    env: { ...environmentFor(aws), ...env },
    stdio: ['ignore', 'pipe', 'inherit', 'ipc'],
  });
  let logged = 0;
  child.stdout.on('data', ({ length }) => {
    logged += length;
  });
  const closed = once(child, 'exit');

  async function invoke(...events) {
    const start = since ?? performance.now();
    since = undefined;
    child.send(events);
    const [reply] = await Promise.race([once(child, 'message'), closed]);
    if (reply?.failures !== 0) throw new Error(`${name} failed a record.`);
    return { ...reply, ms: performance.now() - start, logged };
  }

  try {
    return await work(invoke);
  } finally {
    if (child.connected) child.disconnect();
    await closed;
  }
}
