import { readFileSync } from 'node:fs';
import { PutObjectCommand } from '@aws-sdk/client-s3';
import { SendMessageCommand } from '@aws-sdk/client-sqs';
import { parse } from 'csv-parse/sync';
import { afterEach, describe, expect, it } from 'vitest';
import { Refusal } from '../../../../infra/local/model-endpoint.ts';
import { s3Store } from '../../../../shared/aws/s3.ts';
import { answerTo, chore, eml, file, localDesk, order, withoutSize } from './support.ts';

const desk = localDesk();
const store = () => s3Store(desk.aws.s3, desk.aws.bucket);
const put = (Key, Body) => desk.aws.s3.send(new PutObjectCommand({ Bucket: desk.aws.bucket, Key, Body }));
const codes = ({ reasons }) => reasons.map(({ code }) => code);

async function csv(...args) {
  const path = file('report.csv', '');
  await desk.run('report', ...args, '--csv', path);
  return parse(readFileSync(path), { bom: true, columns: true });
}

async function keysHolding(word) {
  const keys = await store().list('');
  const texts = await Promise.all(keys.map((key) => store().get(key)));
  return keys.filter((_, i) => texts[i].includes(word));
}

const DAY = 86_400_000;
afterEach(() => {
  desk.answer = answerTo;
  desk.skip(11_000);
});

describe('send', () => {
  it('books JSON, mail and JSON too large for the queue, and nothing twice when they are sent again', async () => {
    const large = { ...order('1003'), padding: 'x'.repeat(1_100_000) };
    const paths = [
      file('a.json', order('1001')),
      file('Auftrag 1+1 ü%20.eml', eml(order('1002'))),
      file('c.json', large),
    ];
    const results = await desk.send(...paths);
    expect(results.map(({ action, orders }) => `${action} ${orders[0].reference}`)).toEqual([
      'book 1001',
      'book 1002',
      'book 1003',
    ]);
    expect(await desk.send(...paths)).toEqual(results);
    expect(await store().list('inbox/')).toHaveLength(2);
  });

  it('names a broken file, and sends the others', async () => {
    const { code, out, err } = await desk.run(
      'send',
      file('cut.json', '{"body": "Hel'),
      file('q.txt', 'A price, please?'),
      '--wait',
    );
    expect(code).toBe(1);
    expect(err).toMatch(/cut\.json: Not sent\. .*JSON/);
    expect(out).toMatch(/no_order/);
  });

  it('says that a message still waits when the model is down, and doctor says why', async () => {
    desk.answer = () => {
      throw new Refusal('No.', 'AccessDeniedException', 403);
    };
    const sent = await desk.run('send', file('a.json', order('1004')), '--wait', '--timeout', '0.3');
    expect(sent).toMatchObject({ code: 1, err: expect.stringContaining('No result yet; it stays queued') });
    const doctor = await desk.run('doctor');
    expect(doctor).toMatchObject({ code: 1, out: expect.stringMatching(/FAILED +model .*bedrock:InvokeModel/) });
    desk.answer = answerTo;
    desk.skip(11_000);
    await desk.drained();
    expect((await desk.run('show', 'crm-1004')).out).toMatch(/crm-1004 +book/);
  });
});

it('serve says when its port is taken', async () => {
  const { code, err } = await chore('serve', '--port', desk.name.split(':')[1], '--answers', file('a.jsonl', ''));
  expect(err).toContain('is in use, perhaps by another serve');
  expect(code).toBe(1);
});

it('doctor finds a real cache hit, and stores nothing', async () => {
  const before = await store().list('');
  const { code, out } = await desk.run('doctor');
  expect(out).toMatch(/ok +cache +A further call read [1-9]/);
  expect(code).toBe(0);
  expect(await store().list('')).toEqual(before);
});

describe('show', () => {
  it('finds a result by its id, a prefix or the message id, and prints mail as inert text', async () => {
    const [result] = await desk.send(order('2001', { subject: 'Order \u001b[2J 2001' }));
    for (const id of [result.result_id, result.result_id.slice(0, 8), 'crm-2001']) {
      expect(JSON.parse((await desk.run('show', id, '--json')).out)).toEqual(result);
    }
    const { out } = await desk.run('show', 'crm-2001');
    expect(out).toContain('| Pickup: Nordholz Werk 2');
    expect(out).not.toContain('\u001b');
  });

  it('does not pick between messages that share an id', async () => {
    const results = await desk.send(order('2002', { id: 'same' }), order('2003', { id: 'same' }));
    const { code, err } = await desk.run('show', 'same');
    expect(code).toBe(1);
    for (const { result_id } of results) expect(err).toContain(result_id);
  });
});

describe('report and resolve', () => {
  it('lists holds by pickup date until they are resolved or completed', async () => {
    const holds = await desk.send(
      withoutSize(order('3001', { day: 13 })),
      withoutSize(order('3002', { day: 11, thread_id: 't' })),
      withoutSize(order('3003', { day: 12 })),
    );
    const open = async () => (await csv()).map(({ reference }) => reference);
    expect(await open()).toEqual(['3002', '3003', '3001']);

    const reply = { ...order('3002'), id: 'reply', thread_id: 't', received_at: '2027-01-04T08:30:00+01:00' };
    const [completed] = await desk.send({
      ...reply,
      body: '18 pallets of oak boards, 7350 kg in total, not stackable.',
    });
    expect(completed).toMatchObject({ action: 'book', relates_to: [holds[1].result_id] });
    await desk.run('resolve', 'crm-3003', 'entered', '--note', 'By phone');
    await desk.drained();
    expect(await open()).toEqual(['3001']);
    expect((await desk.run('show', 'crm-3003')).out).toMatch(/resolved +entered at .* By phone/);
  });

  it('counts a booking marked wrong under its prompt, and refuses to dismiss one', async () => {
    const [{ provenance }] = await desk.send(order('3004'));
    expect(await desk.run('resolve', 'crm-3004', 'dismissed')).toMatchObject({
      code: 1,
      err: expect.stringContaining('"wrong"'),
    });
    await desk.run('resolve', 'crm-3004', 'wrong');
    await desk.drained();
    expect((await desk.run('status')).out).toMatch(new RegExp(`^${provenance.prompt_sha} .* 1$`, 'm'));
  });

  it('selects a day or a prompt, and draws the page', async () => {
    desk.skip(DAY);
    const [{ provenance }] = await desk.send(order('3005'));
    expect((await csv('--day', '2027-01-05')).map(({ id }) => id)).toEqual(['crm-3005']);
    expect((await csv('--prompt-sha', provenance.prompt_sha, '--since', '1h')).map(({ id }) => id)).toEqual([
      'crm-3005',
    ]);
    expect(await csv('--prompt-sha', 'another')).toEqual([]);
    const page = file('day.html', '');
    await desk.run('report', '--day', '2027-01-05', '--html', page);
    expect(readFileSync(page, 'utf8')).toContain('Am Sandtorkai');
  });

  it('lists rejections with their text kept inert', async () => {
    await desk.aws.send('{"body": <script>');
    await desk.drained();
    const [{ result_id, reason }] = await csv('--rejections');
    expect(reason).toContain('JSON');
    expect((await desk.run('show', result_id)).out).toContain('| {"body": <script>');
    const page = file('rejections.html', '');
    await desk.run('report', '--rejections', '--html', page);
    expect(readFileSync(page, 'utf8')).toContain('&lt;script&gt;');
  });
});

it('review holds every would-be booking until it is switched off', async () => {
  await desk.run('review', 'on');
  expect(codes((await desk.send(order('4001')))[0])).toEqual(['review']);
  expect((await desk.run('status')).out).toContain('Review is on');
  await desk.run('review', 'off');
  desk.skip(11_000);
  expect((await desk.send(order('4002')))[0].action).toBe('book');
});

it('customers uploads a directory only if it can be read', async () => {
  await desk.run('customers', file('c.csv', 'id;name;email\nK7;Nordholz GmbH;anna.berg@nordholz.example\n'));
  const refused = await desk.run('customers', file('c.csv', 'colour;size\nred;4\n'));
  expect(refused).toMatchObject({ code: 1, err: expect.stringContaining('Nothing was uploaded') });
  expect((await desk.send(order('5001')))[0].orders[0].customer.id).toBe('K7');
  await desk.run('customers', 'off');
  expect((await desk.run('status')).out).toContain('no customer directory');
});

it('redrive brings dead letters and set-aside copies to their results', async () => {
  const { sqs, deadLetterQueueUrl } = desk.aws;
  await sqs.send(new SendMessageCommand({ QueueUrl: deadLetterQueueUrl, MessageBody: JSON.stringify(order('6001')) }));
  await put('set-aside/a.txt', JSON.stringify(order('6002')));
  expect((await desk.run('doctor')).out).toMatch(/FAILED +queue .*redrive/);
  await desk.run('redrive');
  await desk.run('redrive', '--set-aside');
  await desk.drained();
  for (const id of ['crm-6001', 'crm-6002']) expect((await desk.run('show', id)).out).toMatch(/ book /);
  expect((await desk.run('redrive')).out).toBe('There is nothing to redrive.');
});

it('replay lists a change, writes nothing, and with --apply publishes it once, as a hold', async () => {
  desk.skip(DAY);
  const [old] = await desk.send(order('7001'), order('7002'));
  desk.answer = (request) => {
    const answer = answerTo(request);
    if (answer.orders[0].ref === '7001') answer.orders[0].price = undefined;
    return answer;
  };
  const before = await store().list('');
  const { out, err } = await desk.run('replay', '--since', '1h');
  expect(out).toContain('orders[0].price.amount: 1290 → none');
  expect(err).toContain('1 would change, 1 the same');
  expect(await store().list('')).toEqual(before);

  for (const _ of [1, 2]) await desk.run('replay', '--since', '1h', '--apply');
  const holds = await csv('--since', '1h');
  expect(holds).toMatchObject([{ id: 'crm-7001', action: 'hold', reasons: expect.stringContaining(old.result_id) }]);
  expect(desk.aws.events.at(-1).detail).toMatchObject({ result_id: holds[0].result_id, action: 'hold' });
});

describe('forget', () => {
  it('erases a message only after --yes, and a redelivery does not book again', async () => {
    const message = order('8001', { subject: 'Zebra', thread_id: 'z' });
    const [{ result_id }] = await desk.send(message);
    await put('set-aside/z.txt', JSON.stringify(message));
    const copies = await keysHolding('Zebra');
    const { out } = await desk.run('forget', 'crm-8001');
    for (const key of copies) expect(out).toContain(key);
    expect(await keysHolding('Zebra')).toEqual(copies);

    await desk.run('forget', result_id, '--yes');
    const events = desk.aws.events.length;
    expect((await desk.run('send', file('z.json', message), '--wait')).err).toContain('forgotten on request');
    await desk.drained();
    expect(await keysHolding('Zebra')).toEqual([]);
    expect(await keysHolding('"8001"')).toEqual([]);
    expect(desk.aws.events).toHaveLength(events);
  });

  it("erases a sender's mail in every form, and lists the mail of others that names them", async () => {
    const from = 'Ola <Ola@fjord.example>';
    const [, , other] = await desk.send(
      order('8002', { from }),
      file('ola.eml', eml(order('8003', { from }))),
      { from: 'nola@fjord.example', body: 'Is ola@fjord.example on leave?' },
      { from: 'nola@fjord.example', body: 'A price, please?' },
    );
    await desk.aws.send('{"from": "ola@fjord.example", "body": ');
    await desk.drained();
    const { out } = await desk.run('forget', '--sender', 'OLA@fjord.example', '--yes');
    expect(out).toContain('of 3 messages');
    expect(out.match(/\w+(?= is another message)/g)).toEqual([other.result_id]);
    expect([...(await keysHolding('<Ola@')), ...(await keysHolding('"ola@'))]).toEqual([]);
    expect(await keysHolding('nola@')).toHaveLength(2);
  });
});

it.each([
  [['status'], /Say which environment/],
  [['status', '--env', 'local:99999'], /--env takes/],
  [['review', 'maybe'], /on or off/],
  [['resolve', 'crm-1001'], /entered, dismissed or wrong/],
  [['report', '--day', '2027-02-30'], /UTC day/],
  [['replay'], /Give --since/],
  [['replay', '--since', '04.01.2027'], /--since takes/],
  [['forget'], /one ID or --sender/],
  [['forget', '--sender', 'Anna'], /mail address/],
])('takes %j for a wrong call', async (call, message) => {
  const { code, err } = await (call[0] === 'status' ? chore(...call) : desk.run(...call));
  expect(err).toMatch(message);
  expect(code).toBe(2);
});
