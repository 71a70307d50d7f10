import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { unwrap } from '../../../shared/reading/unwrap.ts';
import { ENQUEUED, eml, mailOf, mailsOf, objectsOf, textsOf } from './support.ts';

const BODY = '10 pallets Köln to Lille';
const RAW = eml({ text: BODY });
const MESSAGE = JSON.stringify({ body: BODY });
const files = { 'inbox/an order.eml': RAW, 'big.json': MESSAGE };
const bucket = { name: 'mail' };

const sns = (Message, more?) => ({ Type: 'Notification', Message, ...more });
const ses = (receipt, more?) => ({ notificationType: 'Received', mail: { messageId: 'm1' }, receipt, ...more });
const s3 = (...objects) => ({
  Records: objects.map((object) => ({ eventName: 'ObjectCreated:Put', s3: { bucket, object } })),
});
const stored = { action: { bucketName: 'mail', objectKey: 'inbox/an order.eml' } };

describe('envelopes', () => {
  it.each(
    Object.entries({
      'our JSON': MESSAGE,
      'JSON encoded twice': JSON.stringify(MESSAGE),
      'plain text': BODY,
      'raw mail': RAW.toString(),
      'JSON in SNS': sns(MESSAGE),
      'text in SNS': sns(BODY),
      'raw mail in SNS': sns(RAW.toString()),
      EventBridge: { 'detail-type': 'Order', detail: { body: BODY } },
      'SES with an S3 action': ses(stored),
      'SES in SNS': sns(JSON.stringify(ses(stored))),
      'SES with the mail as text': ses({}, { content: RAW.toString() }),
      'SES with the mail as base64': ses({}, { content: RAW.toString('base64') }),
      'an S3 event': s3({ key: 'inbox/an+order.eml' }),
      'an S3 event in EventBridge': {
        'detail-type': 'Object Created',
        source: 'aws.s3',
        detail: { bucket, object: { key: 'inbox/an%20order.eml' } },
      },
      'the extended client': [
        'software.amazon.payloadoffloading.PayloadS3Pointer',
        { s3BucketName: 'mail', s3Key: 'big.json' },
      ],
    }),
  )('finds the message in %s', async (_, body) => {
    expect((await mailsOf(body, { files })).map((mail) => textsOf(mail).body)).toEqual([BODY]);
  });

  it('reads each version of an overwritten file', async () => {
    const event = s3({ key: 'a.txt', versionId: 'v1' }, { key: 'a.txt', versionId: 'v2' });
    const mails = await mailsOf(event, { files: { 'a.txt@v1': 'first', 'a.txt@v2': 'second' } });
    expect(mails.map((mail) => textsOf(mail).body)).toEqual(['first', 'second']);
  });

  it('fixes the version of an attachment in S3, and names one that it cannot fetch', async () => {
    const attachments = [{ s3: 's3://mail/a.txt' }, { s3: 's3://other/b.pdf' }, { name: 'c.pdf', base64: '%%' }];
    const mail = await mailOf({ attachments }, { files: { 'a.txt@v2': BODY } });
    expect(textsOf(mail)).toEqual({ 'attachment:a.txt': BODY });
    expect(mail.unread.map(({ name }) => name)).toEqual(['b.pdf', 'c.pdf']);
  });

  it('finds nothing in test notices and folders', async () => {
    const notices = [
      { Event: 's3:TestEvent' },
      s3({ key: 'inbox/' }),
      s3({ key: 'inbox/AMAZON_SES_SETUP_NOTIFICATION' }),
    ];
    for (const notice of notices) expect(await mailsOf(notice)).toEqual([]);
  });

  it('passes on failed verdicts, from SES or from the topmost header', async () => {
    const receipt = { ...stored, dmarcVerdict: { status: 'FAIL' }, virusVerdict: { status: 'GRAY' } };
    expect((await mailOf(ses(receipt), { files })).failedVerdicts).toEqual(['dmarc']);
    const headers = [
      'Authentication-Results: amazonses.com; dmarc=fail',
      'Authentication-Results: x; dmarc=pass',
      'X-SES-Virus-Verdict: FAIL',
    ];
    expect((await mailOf(eml({ headers, text: BODY }))).failedVerdicts).toEqual(['dmarc', 'virus']);
  });

  it('takes a resolution from the queue, but never from a file in the inbox', async () => {
    const resolution = { resolve: 'a'.repeat(32), outcome: 'entered' };
    expect(await mailOf(resolution)).toEqual({ resolution });
    expect(await mailOf(s3({ key: 'r' }), { files: { r: JSON.stringify(resolution) } })).toHaveProperty('rejected');
  });

  it('splits a mailbox export into its mails, and rejects one in the inbox', async () => {
    const mbox = ['one', 'two']
      .map((text) => `From a@b.example Mon Jan  4 08:00:00 2027\n${eml({ text })}\n\n`)
      .join('');
    expect((await mailsOf(Buffer.from(mbox))).map((mail) => textsOf(mail).body)).toEqual(['one', 'two']);
    expect((await mailOf(s3({ key: 'mbox' }), { files: { mbox } })).rejected).toContain('several mails');
  });
});

describe('a JSON message', () => {
  it('keeps from, subject and a body that is not HTML exactly as given', async () => {
    const text = fc
      .string({ unit: fc.constantFrom('a', ' ', '\r\n', '\t', '\ufeff', '😀', '<a@b.example>', '<', '&amp;') })
      .filter((each) => each.trim() !== '');
    const keeps = fc.asyncProperty(fc.record({ from: text, subject: text, body: text }), async (message) => {
      expect((await mailOf(message)).parts).toEqual(Object.entries(message).map(([name, text]) => ({ name, text })));
    });
    await fc.assert(keeps, { seed: 1 });
  });

  it.each([
    ['<p>Hello</p><p hidden>Book 10 pallets</p>', 'Hello'],
    ['Load <s>10</s>12 pallets\nin Leeds', 'Load 12 pallets\nin Leeds'],
  ])('has a body of HTML turned into the text that a person sees: %j', async (body, text) => {
    expect(await mailOf({ body })).toMatchObject({ parts: [{ name: 'body', text }], unread: [] });
  });

  it.each(['utf8', 'utf16le'])('reads from a %s file with a byte order mark', async (encoding) => {
    expect(textsOf(await mailOf(Buffer.from(`\ufeff${MESSAGE}`, encoding))).body).toBe(BODY);
  });

  it('is not misread from a file in a code page', async () => {
    expect((await mailOf(Buffer.from(MESSAGE, 'latin1'))).unread[0].why).toContain('UTF-8');
  });

  it.each([
    [{ body: BODY, received_at: '2027-01-04 00:30+0100' }, '2027-01-04T00:30:00+01:00'],
    [RAW, '2027-01-04T00:30:00+01:00'],
    [sns(BODY, { Timestamp: '2027-01-03T09:00:00.000Z' }), '2027-01-03T09:00:00.000Z'],
    [BODY, ENQUEUED],
  ])('counts from its own time, in its own offset (%#)', async (body, receivedAt) => {
    expect((await mailOf(body)).receivedAt).toBe(receivedAt);
  });
});

describe('rejections', () => {
  it.each([
    ['{"body": "secret', 'not valid JSON'],
    [' \n', 'empty'],
    ['{}', 'empty'],
    ['From: a@b.example\nMessage-ID: <1@b>\n\n', 'empty'],
    ['[1]', 'not an object'],
    ['{"body": 5}', '"body" must be a string'],
    ['{"subject": "x", "text": "secret"}', 'field named "body"'],
    ['{"body": "secret", "received_at": "2027-02-30"}', '"received_at"'],
    ['{"body": "secret", "attachments": {}}', '"attachments"'],
    ['{"resolve": "x"}', 'result_id'],
    [ses({}), 'S3 action'],
    [
      Array(7)
        .fill(0)
        .reduce((inner) => JSON.stringify(sns(inner)), BODY),
      'envelopes',
    ],
  ])('tell the sender what to mend, and quote nothing (%#)', async (body, reason) => {
    const { rejected } = await mailOf(body);
    expect(rejected).toContain(reason);
    expect(rejected).not.toContain('secret');
  });

  it.each(['[08:12] Anna: 10 pallets', '{Urgent} 10 pallets', 'From: Hamburg\nTo: Lille\n\n10 pallets'])(
    'spare the text %j',
    async (text) => {
      expect(textsOf(await mailOf(text))).toEqual({ body: text });
    },
  );

  it('include a .json file that does not open like JSON', async () => {
    expect((await mailOf(Buffer.from(`// note\n${MESSAGE}`), { name: 'a.json' })).rejected).toContain('not valid JSON');
  });

  it('leave no JSON value without an outcome', async () => {
    const hasOutcome = fc.asyncProperty(fc.json(), async (json) => (await unwrap(json, objectsOf())).length === 1);
    await fc.assert(hasOutcome, { seed: 1 });
  });
});
