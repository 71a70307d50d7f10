import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { afterAll, expect, it, vi } from 'vitest';
import { deployed, orderMail, rightAnswer } from '../support/deployed.ts';

const world = await deployed();
afterAll(world.close);

it('books each order once, though events repeat, overlap and meet a TMS that is down', async ({ onTestFinished }) => {
  const created = [];
  let isDown = true;
  const tms = createServer(async (request, response) => {
    const { reference } = await json(request);
    const exists = request.headers['if-none-match'] === '*' && created.some(({ url }) => url === request.url);
    if (!isDown && !exists) created.push({ url: request.url, reference });
    response.writeHead(isDown ? 503 : exists ? 412 : 201).end();
  });
  await once(tms.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void tms.close());
  const env = { ...world.aws.env, TMS_URL: `http://127.0.0.1:${tms.address().port}`, INTAKE_ENVIRONMENT: 'dev' };
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
  const { handler } = await import('../../examples/consumer/index.ts');

  // A redelivery, a resend under another id, a second order, a rejection, and an order that is held.
  for (const body of [
    orderMail(9001),
    orderMail(9001),
    { ...orderMail(9001), id: 'resent' },
    orderMail(9002),
    '{"broken',
  ]) {
    await world.receive([world.record(body)]);
  }
  world.answer = async (request) => ({ input: { ...rightAnswer(request), action: 'hold' } });
  await world.receive([world.record(orderMail(9003))]);
  const { events } = world.aws;
  expect(events.map(({ detail }) => detail.action)).toEqual(['book', 'book', 'hold', 'book', 'rejected', 'hold']);

  await expect(handler(events[0])).rejects.toThrow('503');
  isDown = false;
  await handler({ detail: { ...events[0].detail, environment: 'staging' } });
  expect(created).toEqual([]);

  await Promise.all([...events, ...events].map(handler));
  expect(created.map(({ reference }) => reference).sort()).toEqual(['9001', '9002']);
});
