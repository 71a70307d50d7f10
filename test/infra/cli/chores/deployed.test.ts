import { DeleteObjectCommand, PutObjectCommand } from '@aws-sdk/client-s3';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { servicesOf } from '../../../../infra/cli/chores/services.ts';
import { eventFor } from '../../../../infra/cli/chores/trace.ts';
import { openEnvironment } from '../../../../infra/cli/environment.ts';
import { take } from '../../../../shared/pipeline/take.ts';
import { startAccount } from './account.ts';
import { chore, eml, localDesk, order } from './support.ts';

const desk = localDesk();
const dev = (name, ...args) => chore(name, ...args, '--env', 'dev');
let account: Awaited<ReturnType<typeof startAccount>>;

beforeEach(async () => {
  const { queueUrl, deadLetterQueueUrl } = desk.aws;
  const variables = JSON.stringify({ RESULTS_BUCKET: 'mail', ENVIRONMENT: 'dev', REVIEW: 'on' });
  account = await startAccount({
    bucket: 'mail',
    queueUrl,
    deadLetterQueueUrl,
    variables,
    topicArn: 't',
    extractor: 'e',
    benchmark: 'b',
  });
  vi.stubEnv('AWS_ENDPOINT_URL', account.url);
  vi.stubEnv('AWS_ENDPOINT_URL_S3', account.url);
  vi.stubEnv('AWS_ENDPOINT_URL_BEDROCK_RUNTIME', desk.modelUrl);
});
afterEach(() => account.close());

it('gives the mend for a stack that is missing or old, for expired credentials and for stopped services', async () => {
  expect((await chore('status', '--env', 'prod')).err).toMatch(/prod is not deployed.*npx cdk deploy prod/);
  delete account.outputs.variables;
  expect((await dev('status')).err).toMatch(/no output Variables.*npx cdk deploy dev/);
  account.refusal = 'ExpiredToken';
  expect((await dev('doctor')).err).toMatch(/refused your credentials.*aws sso login/);
  expect((await chore('status', '--env', `local:${new URL(account.url).port}`)).err).toContain('freight-intake serve');
});

it('doctor passes only once somebody has confirmed the alarm subscription', async () => {
  expect((await dev('doctor')).out).toMatch(/FAILED +alarms .*alarmEmail/);
  account.subscriptions = [{ SubscriptionArn: 'PendingConfirmation', Endpoint: 'ops@desk.example' }];
  expect((await dev('doctor')).out).toMatch(/FAILED +alarms .*link that AWS sent to ops@desk.example/);
  account.subscriptions = [{ SubscriptionArn: 'arn:aws:sns:1', Endpoint: 'https://pager.example/key' }];
  expect(await dev('doctor')).toMatchObject({ code: 0, out: expect.stringMatching(/They go to pager.example\.$/) });
});

it('status names the alarms that are firing', async () => {
  account.alarms = ['freight-intake-dev: unread mail'];
  expect((await dev('status')).out).toContain('1 alarm firing: unread mail');
});

it('review off does not pretend to lift a deployed brake', async () => {
  expect(await dev('review', 'off')).toMatchObject({ code: 1, err: expect.stringContaining('still books nothing') });
});

describe('forget, in a bucket with versions', () => {
  const from = 'ola@fjord.example';
  const holding = (word) => account.versions.filter(({ body }) => body?.includes(word));

  async function drop(Key, message, isTaken = true) {
    const environment = await openEnvironment('dev');
    const { VersionId } = await environment.s3.send(new PutObjectCommand({ Bucket: 'mail', Key, Body: eml(message) }));
    const body = eventFor({ bucket: 'mail', key: Key, versionId: VersionId });
    return isTaken && (await take({ body, enqueuedAt: new Date().toISOString() }, servicesOf(environment)))[0].result;
  }

  it("erases overwritten, expired and unread copies, and leaves another sender's version of the same file", async () => {
    await drop('inbox/order.eml', order('1001', { from }));
    const { s3 } = await openEnvironment('dev');
    for (const { key } of [...account.versions]) await s3.send(new DeleteObjectCommand({ Bucket: 'mail', Key: key }));
    await drop('inbox/order.eml', order('1002', { from }));
    await drop('inbox/order.eml', order('1003', { from }), false);
    await drop('inbox/order.eml', order('1004'));
    const others = holding('anna.berg');

    expect((await dev('forget', '--sender', from, '--yes')).out).toContain('of 2 messages');
    expect(holding(from)).toEqual([]);
    expect(holding('anna.berg')).toEqual(others);
  });

  it.each(['threads/', 'results/', 'inbox/', 'messages/'])('finishes a run that broke off at %s', async (folder) => {
    const { result_id } = await drop('inbox/order.eml', order('1001', { from }));
    account.isBroken = (method, key) => method === 'DELETE' && key.startsWith(folder);
    expect((await dev('forget', result_id, '--yes')).err).toContain('Your role may not do this');
    account.isBroken = () => false;
    await dev('forget', result_id, '--yes');
    expect([...holding(from), ...holding('order.eml')]).toEqual([]);
  });
});
