import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { ReceiveMessageCommand } from '@aws-sdk/client-sqs';
import { afterAll, beforeEach, describe, expect, it } from 'vitest';
import { buildSha } from '../../../infra/build-sha.ts';
import { Refusal } from '../../../infra/local/model-endpoint.ts';
import { Result } from '../../../shared/domain/result.ts';
import { answerRightly, deployed, NO_ORDER, orderMail, START } from '../../support/deployed.ts';

const world = await deployed();
const { aws, store, extractor, record, receive } = world;
afterAll(world.close);
beforeEach(() => {
  Object.assign(world, { answer: answerRightly, calls: 0, now: world.now + 60_000 });
  aws.events.length = 0;
  extractor.logs.length = 0;
});

const announced = () => Promise.all(aws.events.map(async ({ detail }) => JSON.parse(await store.get(detail.key))));
const drain = () => aws.deliver((event) => extractor.invoke(event, world.now));
const hang = (_, signal) => new Promise((_, reject) => signal.addEventListener('abort', reject));
const isAbout = (request, number) => JSON.stringify(request.messages).includes(`order ${number}`);

describe('the bundle that synth wrote', () => {
  it('books an order from the queue, as one line of JSON with its provenance, and announces it', async () => {
    await aws.send(JSON.stringify(orderMail(1001)));
    await drain();

    const [{ source, detail }] = aws.events;
    const text = await store.get(detail.key);
    const result = Result.parse(JSON.parse(text));
    expect(text.trimEnd()).not.toContain('\n');
    expect(result).toMatchObject({ action: 'book', orders: [{ reference: '1001' }] });
    expect(result.provenance.model_id).toBe('eu.anthropic.claude-haiku-5-5');
    expect(result.provenance.build_sha).toBe(buildSha());
    expect(source).toBe('freight-intake');
    expect(detail).toMatchObject({ result_id: result.result_id, environment: 'dev', action: 'book' });
    expect(detail.key).toMatch(/^results\/dt=\d{4}-\d\d-\d\d\//);
  });

  it('needs no variable of its own but the bucket', async () => {
    const unset = [
      'ENVIRONMENT',
      'MODEL_ID',
      'DESK_NAME',
      'DESK_DOMAINS',
      'REVIEW',
      'EVENT_BUS',
      'DEAD_LETTER_QUEUE_ARN',
    ];
    const bare = world.lambda('Extractor', Object.fromEntries(unset.map((name) => [name, undefined])));

    expect(await receive([record(orderMail(1002))], { by: bare })).toEqual([]);
    expect(bare.logs).toMatchObject([{ action: 'book', Environment: 'local' }]);
    expect(aws.events).toEqual([]);
  });

  it('leaves one result for a message delivered twice at once, and calls no model for a later delivery', async () => {
    await receive([record(orderMail(1003)), record(orderMail(1003))]);
    world.calls = 0;
    await receive([record(orderMail(1003))]);

    expect(world.calls).toBe(0);
    expect(aws.events).toHaveLength(3);
    expect(new Set(aws.events.map(({ detail }) => detail.key)).size).toBe(1);
    expect(extractor.logs.filter((line) => line.Booked)).toHaveLength(1);
  });

  it('takes the same id with other content as a new message', async () => {
    await receive([1004, 1005].map((number) => record({ ...orderMail(number), id: 'same' })));
    expect((await announced()).map(({ orders }) => orders[0].reference).sort()).toEqual(['1004', '1005']);
  });

  it('asks about the records of a batch side by side', async () => {
    const waiting = [];
    world.answer = async (request) => {
      await new Promise((go) => waiting.push(go) === 10 && waiting.map((each) => each()));
      return answerRightly(request);
    };
    expect(await receive(Array.from({ length: 10 }, (_, i) => record(orderMail(1100 + i))))).toEqual([]);
    expect(aws.events).toHaveLength(10);
  });

  it('rejects what can never be processed, with its bytes and a reason, and does not retry it', async () => {
    expect(await receive([record('{"body": "10 pallets')])).toEqual([]);
    expect(await announced()).toMatchObject([
      { action: 'rejected', body: '{"body": "10 pallets', reason: expect.stringContaining('JSON') },
    ]);
  });

  it('raises the alarm for a rejection or a wrong booking in every delivery, as the first may die before it', async () => {
    await receive([record(orderMail(1200))]);
    const wrong = { resolve: aws.events[0].detail.result_id, outcome: 'wrong' };
    for (const _ of [1, 2]) await receive([record('{"body": "11 pallets'), record(wrong)]);
    expect(extractor.logs.filter((line) => line.Rejected)).toHaveLength(2);
    expect(extractor.logs.filter((line) => line.MarkedWrong)).toHaveLength(2);
  });

  it.each([
    ['ThrottlingException', 429, 2001],
    ['ServiceUnavailableException', 503, 2002],
    ['ModelTimeoutException', 408, 2003],
    ['ServiceQuotaExceededException', 400, 2004],
    ['AccessDeniedException', 403, 2005],
    ['ResourceNotFoundException', 404, 2006],
    ['ValidationException', 400, 2007],
  ])('hands back only the record that met %s, and books it later', async (name, status, number) => {
    const [unlucky, other] = [number, number + 100].map((each) => record(orderMail(each)));
    world.answer = (request) =>
      isAbout(request, number) ? Promise.reject(new Refusal('No.', name, status)) : answerRightly(request);
    expect(await receive([unlucky, other])).toEqual([unlucky]);
    expect(aws.events).toHaveLength(1);

    world.answer = answerRightly;
    expect(await receive([unlucky])).toEqual([]);
    expect(await announced()).toMatchObject([{ action: 'book' }, { action: 'book' }]);
  });

  it('backs off through the queue, and after a crash hides a batch for only a minute or so', async ({
    onTestFinished,
  }) => {
    const changes = [];
    const sqs = createServer(async (request, response) => {
      changes.push(await json(request));
      response.end('{}');
    });
    await once(sqs.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => void sqs.close());
    const by = world.lambda('Extractor', { AWS_ENDPOINT_URL_SQS: `http://127.0.0.1:${sqs.address().port}` });
    const [throttled, crashed] = [2501, 2502].map((number) => record(orderMail(number)));
    const hidden = ({ receiptHandle }, least, most) => ({
      QueueUrl: 'https://sqs.eu-central-1.amazonaws.com/000000000000/messages',
      ReceiptHandle: receiptHandle,
      VisibilityTimeout: expect.toSatisfy((seconds) => seconds >= least && seconds <= most),
    });

    world.answer = () => Promise.reject(new Refusal('No.', 'ThrottlingException', 429));
    await receive([throttled], { by });
    await receive([throttled], { by });
    world.answer = answerRightly;
    crashed.attributes.ApproximateReceiveCount = '1';
    await receive([crashed], { by });

    expect(changes).toEqual([hidden(throttled, 5, 10), hidden(throttled, 10, 20), hidden(crashed, 60, 90)]);
  });

  it('hands an unfinished message back before its time limit, and keeps the finished one', async () => {
    const [slow, quick] = [3001, 3002].map((number) => record(orderMail(number)));
    world.answer = (request, signal) => (isAbout(request, 3001) ? hang(request, signal) : answerRightly(request));
    expect(await receive([slow, quick], { remainingMs: 1500 })).toEqual([slow]);
  });

  it('sets aside the message that kills the process, and books the rest of its batch', async () => {
    const batch = [4001, 4002, 4003].map((number) => record(orderMail(number)));
    world.answer = async (request) => {
      if (isAbout(request, 4002)) await extractor.kill();
      return answerRightly(request);
    };
    let deliveries = 1;
    while (deliveries < 10 && !(await receive(batch).catch(() => false))) deliveries++;

    const { Messages } = await aws.sqs.send(new ReceiveMessageCommand({ QueueUrl: aws.deadLetterQueueUrl }));
    expect(deliveries).toBe(5);
    expect(Messages.map(({ Body }) => Body)).toEqual([batch[1].body]);
    expect(await store.get(`set-aside/${batch[1].messageId}.txt`)).toBe(batch[1].body);
    expect(await announced()).toMatchObject([
      { id: 'm4001', action: 'book' },
      { id: 'm4003', action: 'book' },
    ]);
  });

  it('holds would-be bookings while the brake is on, without a restart', async () => {
    for (const [state, number] of [
      ['on', 5001],
      ['off', 5002],
    ]) {
      await world.put('settings/review', state);
      world.now += 11_000;
      await receive([record(orderMail(number))]);
    }
    expect(await announced()).toMatchObject([{ action: 'hold', reasons: [{ code: 'review' }] }, { action: 'book' }]);
  });

  it('reads a file that is dropped in the inbox', async () => {
    const { from, subject, body } = orderMail(6001);
    const date = new Date(START).toUTCString();
    await world.put('inbox/Auftrag 6001 +ä.eml', `From: ${from}\nDate: ${date}\nSubject: ${subject}\n\n${body}`);
    await drain();
    expect(await announced()).toMatchObject([{ action: 'book', orders: [{ reference: '6001' }] }]);
  });

  it('follows no s3:// reference outside the allowed places', async () => {
    await world.put('elsewhere/order.txt', 'the words of a stranger');
    const attachments = [{ name: 'order.txt', s3: `s3://${aws.bucket}/elsewhere/order.txt` }];
    const asked = [];
    world.answer = async (request) => asked.push(JSON.stringify(request)) && { input: NO_ORDER };
    const allowing = world.lambda('Extractor', { ALLOWED_S3: `s3://${aws.bucket}/elsewhere` });

    await receive([record({ id: 'a', body: 'See attached.', attachments })]);
    await receive([record({ id: 'b', body: 'See attached.', attachments })], { by: allowing });

    expect(asked.map((request) => request.includes('words of a stranger'))).toEqual([false, true]);
    expect((await announced())[0]).toMatchObject({ action: 'hold', reasons: [{ code: 'unreadable_attachment' }] });
  });

  it("logs the message's id and the prompt's hash, and nothing of the mail, even where an error quotes it", async () => {
    world.answer = (request) =>
      isAbout(request, 7001) ? Promise.reject(new Refusal('Bad: Nordholz')) : answerRightly(request);
    await receive([record(orderMail(7001)), record(orderMail(7002)), record('{"Nordholz')]);

    expect(extractor.logs.map(({ event }) => event).sort()).toEqual(['decided', 'handed_back', 'rejected']);
    for (const line of extractor.logs)
      expect(line).toMatchObject({
        message_id: expect.stringMatching(/^record/),
        prompt_sha: expect.stringMatching(/^\w{12}$/),
      });
    expect(JSON.stringify(extractor.logs)).not.toMatch(/nordholz|anna|hamburg/i);
  });

  it('loads no parser until its format arrives', () => {
    const folder = world.stack.bundleOf('Extractor');
    const read = (name) => readFileSync(join(folder, name), 'utf8');
    const eager = new Set(['index.cjs']);
    for (const name of eager) {
      for (const [, next] of read(name).matchAll(/[=,;]require\("\.\/([^"]+)"/g)) eager.add(next);
    }
    expect(eager.size).toBeGreaterThan(1);
    // PDF, sheets, Word, mail and HTML.
    for (const word of ['FlateDecode', 'xl/workbook', 'instrText', 'Maximum MIME nesting', 'oncdata']) {
      const holders = readdirSync(folder).filter((name) => read(name).includes(word));
      expect(holders, word).not.toEqual([]);
      expect(
        holders.filter((name) => eager.has(name)),
        word,
      ).toEqual([]);
    }
  });

  it.skipIf(!existsSync('../shared/mail'))(
    'reads each sample mail as the sources do (needs ../shared/mail)',
    async () => {
      const { read } = await import('../../../shared/reading/read.ts');
      const names = readdirSync('../shared/mail', { recursive: true }).filter((name) => /\.(eml|msg)$/.test(name));
      world.answer = async ({ toolConfig }) => ({
        input: toolConfig.tools[0].toolSpec.inputSchema.json.properties.texts ? { texts: ['A scan.'] } : NO_ORDER,
      });
      for (const name of names) {
        const bytes = readFileSync(join('../shared/mail', name));
        const file = { name, base64: bytes.toString('base64') };
        const { unread = [] } = await read({ content: { file }, identified: true }, new Date(START).toISOString());
        aws.events.length = 0;
        await world.put(`inbox/${name}`, bytes);
        await drain();
        const [{ reasons = [] }] = await announced();
        const unreadable = reasons.filter(({ code }) => code === 'unreadable_attachment');
        expect(unreadable.length, name).toBeLessThanOrEqual(unread.length);
      }
      expect(names.length).toBeGreaterThan(10);
    },
  );
});
