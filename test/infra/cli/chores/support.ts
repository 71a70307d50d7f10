import { mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, inject, vi } from 'vitest';
import { isUsageError } from '../../../../infra/cli/usage.ts';
import { openBackend } from '../../../../infra/local/model-endpoint.ts';
import { serve } from '../../../../infra/local/serve.ts';
import { DEFAULT_MODEL_ID } from '../../../../shared/aws/models.ts';
import { EXAMPLE_DESK } from '../../../../shared/domain/mail.ts';

const fixture = (name) => readFileSync(`test/fixtures/reference-${name}.json`, 'utf8');

/** The reference order under another number, on another day of the week of 11 January. */
export function order(number, { day = 12, ...changes } = {}) {
  const weekday = ['Monday', 'Tuesday', 'Wednesday'][day - 11];
  const text = fixture('message').replaceAll('88213', number).replace('Tuesday 12.01', `${weekday} ${day}.01`);
  return { ...JSON.parse(text), id: `crm-${number}`, ...changes };
}

/** Reads such an order as a model would. */
export function answerTo(request) {
  const text = request.messages[0].content.at(-1).text;
  const [, number] = /our order (\d+)/.exec(text) ?? [];
  const answer = JSON.parse(fixture('answer'));
  if (!number) return { ...answer, intent: 'quote_request', orders: [], action: 'no_order' };
  const [, weekday, day] = /(Mon|Tue|Wed)\w+ (1\d)\.01/.exec(text);
  answer.orders[0].ref = number;
  answer.orders[0].stops[0][7] = `${weekday.toLowerCase()} 01-${day}`;
  if (!text.includes('18 pallets')) answer.orders[0].goods = [];
  return answer;
}

export const withoutSize = (message) => ({ ...message, body: message.body.replace(/18 pallets.*/, '') });

export function file(name, content) {
  const path = join(mkdtempSync(join(inject('scratch'), 'chores-')), name);
  writeFileSync(path, typeof content === 'string' ? content : JSON.stringify(content));
  return path;
}

export const eml = ({ id, from, subject, body }) =>
  `Message-ID: <${id}@mail.example>\nDate: Mon, 4 Jan 2027 08:12:00 +0100\nFrom: ${from}\nSubject: ${subject}\n\n${body}`;

/** Runs a chore as the command line does. */
export async function chore(name, ...args) {
  const { run } = await import(`../../../../infra/cli/chores/${name}.ts`);
  const [out, err] = [[], []];
  const spies = [
    vi.spyOn(console, 'log').mockImplementation((line) => out.push(line)),
    vi.spyOn(process.stderr, 'write').mockImplementation((line) => err.push(line)),
  ];
  const code = await run(args).catch((error) => {
    err.push(error.message);
    return isUsageError(error) ? 2 : 1;
  });
  for (const spy of spies) spy.mockRestore();
  return { code, out: out.join('\n'), err: err.join('') };
}

/** The services of `serve` for one test file, on a clock that starts on the morning of the orders. */
export function localDesk() {
  const desk = {
    answer: answerTo,
    run: (name, ...args) => chore(name, ...args, '--env', desk.name),
    /** Sends messages and gives their results. */
    async send(...messages) {
      const paths = messages.map((message) => (typeof message === 'string' ? message : file('m.json', message)));
      const { out, err, code } = await desk.run('send', ...paths, '--wait', '--json', '--timeout', '20');
      if (code !== 0) throw new Error(err);
      return out.split('\n').map((line) => JSON.parse(line));
    },
    /** Until the handler has taken all that was enqueued. */
    drained: () =>
      vi.waitUntil(async () => (await desk.run('status')).out.includes('0 waiting, 0 in work'), { timeout: 20_000 }),
    skip: (ms) => vi.setSystemTime(Date.now() + ms),
  };
  const stop = new AbortController();
  let close = async () => {};
  beforeAll(async () => {
    vi.useFakeTimers({ toFake: ['Date'], now: new Date('2027-01-04T08:00:00Z'), shouldAdvanceTime: true });
    vi.spyOn(process.stdout, 'write').mockReturnValue(true);
    const opened = await openBackend(async (request) => ({ input: desk.answer(request) }), {
      modelId: DEFAULT_MODEL_ID,
    });
    const { model, endpoint } = opened;
    const { aws, work } = await serve({
      port: 0,
      model,
      modelEndpoint: endpoint.url,
      desk: EXAMPLE_DESK,
      buildSha: 'test',
      batchSize: 10,
    });
    Object.assign(desk, { aws, modelUrl: endpoint.url, name: `local:${new URL(aws.endpoint).port}` });
    const working = work(stop.signal);
    close = () => working.then(() => Promise.all([aws.close(), opened.close()]));
  });
  afterAll(() => {
    stop.abort();
    return close();
  });
  return desk;
}
