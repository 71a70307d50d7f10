import { describe, expect, it } from 'vitest';
import { Result } from '../../../shared/domain/result.ts';
import { forgetting } from '../../../shared/pipeline/forget.ts';
import { partsOf } from '../../../shared/pipeline/lookup.ts';
import { publishReplay, replayed } from '../../../shared/pipeline/replay.ts';
import { take } from '../../../shared/pipeline/take.ts';
import { aDesk } from '../../support/desk.ts';
import { aBody, anAnswer, FROM, RECEIVED } from '../../support/orders.ts';
import { servicesFor } from '../../support/services.ts';
import { png } from '../reading/support.ts';

const weeksLater = (weeks) => new Date(Date.parse(RECEIVED) + weeks * 7 * 86_400_000).toISOString();

describe('a delivery', () => {
  it('stores one line of JSON under the day of its arrival', async () => {
    const { services, deliver } = aDesk();
    const { key, result } = await deliver(aBody());
    const stored = await services.store.get(key);
    expect(key).toBe(`results/dt=2027-01-04/${result.result_id}.json`);
    expect(stored.trimEnd()).not.toContain('\n');
    expect(Result.parse(JSON.parse(stored))).toEqual(JSON.parse(stored));
  });

  it('leaves one result when it comes twice at once, and calls no model after that', async () => {
    const { services, deliver } = aDesk();
    const both = await Promise.all([deliver(aBody()), deliver(aBody())]);
    const calls = services.asked.length;
    const third = await deliver(aBody());
    expect([...both, third].map(({ fresh }) => fresh).sort()).toEqual([false, false, true]);
    expect([third.result.action, services.asked.length]).toEqual(['book', calls]);
    expect(await services.store.list('results/')).toHaveLength(1);
  });

  it('takes the same id with other content for a new message', async () => {
    const { send } = aDesk();
    const [first, second] = [await send('a'), await send('a', { subject: 'again' })];
    expect(second.result_id).not.toBe(first.result_id);
  });

  it("takes next week's identical words for a new message, and still knows each redelivery", async () => {
    const { deliver } = aDesk();
    const ids = [];
    for (const weeks of [0, 1, 2, 3, 4, 5, 1, 5])
      ids.push((await deliver(aBody(), weeksLater(weeks))).result.result_id);
    expect(new Set(ids).size).toBe(6);
    expect(ids.slice(6)).toEqual([ids[1], ids[5]]);
  });

  it('keeps its first time through a redrive', async () => {
    const { services, deliver } = aDesk();
    const down = { ...services, model: { ...services.model, ask: () => Promise.reject(new Error('throttled')) } };
    await expect(deliver(aBody(), RECEIVED, down)).rejects.toThrow('throttled');
    expect((await deliver(aBody(), weeksLater(1))).result.received_at).toBe(RECEIVED);
  });

  it.each(['{"body": "cut off', ' '])('rejects %j once, with its bytes', async (body) => {
    const { services, deliver } = aDesk();
    const [first, second] = [await deliver(body), await deliver(body)];
    expect([first.rejection.body, first.fresh, second.fresh, services.asked]).toEqual([body, true, false, []]);
  });

  it('holds what the model gave no answer to', async () => {
    const { services, send } = aDesk();
    const failure = { code: 'extraction_failed', message: 'It refused.' };
    const model = {
      ...services.model,
      ask: async (question) => ({ usage: (await services.model.ask(question)).usage, failure }),
    };
    expect(await send('a', {}, anAnswer(), { ...services, model })).toMatchObject({
      action: 'hold',
      reasons: [failure],
    });
  });

  it('holds an order that an outage delayed past its pickup, but not one read from a file', async () => {
    const now = () => new Date('2027-01-12T23:30:00Z');
    expect((await aDesk({ now, live: true }).send('a')).codes).toEqual(['stale']);
    expect((await aDesk({ now }).send('a')).action).toBe('book');
  });

  it('holds every would-be booking under the brake', async () => {
    const { send } = aDesk({ controls: async () => ({ review: true }) });
    expect((await send('a')).codes).toEqual(['review']);
    expect((await send('b', {}, anAnswer({ goods: [] }))).codes).toEqual(['missing_field']);
  });
});

describe('a scan', () => {
  const body = JSON.stringify({
    from: FROM,
    attachments: [{ name: 'scan.png', base64: png(1300, 1600).toString('base64') }],
  });
  const scan = async (services) => (await take({ body, enqueuedAt: RECEIVED }, services))[0].result;

  it('books when two separate readings agree, with evidence in the transcript', async () => {
    const services = servicesFor([anAnswer(), { texts: [aBody()] }]);
    const result = await scan(services);
    const { part, start, end } = result.evidence['orders[0].stops[0].postcode'];
    const parts = await partsOf(result, services);
    expect([result.action, parts.find(({ name }) => name === part).text.slice(start, end)]).toEqual(['book', '34117']);
    expect(services.asked[1].text).not.toContain('34117');
  });

  it('is held when they differ, when the second fails, or when the model cannot see', async () => {
    const codesOf = async (services) => (await scan(services)).reasons.map(({ code }) => code);
    const misread = await scan(servicesFor([anAnswer(), { texts: [aBody().replace('34117', '34111')] }]));
    expect(misread.reasons[0]).toMatchObject({ code: 'not_in_source', path: 'orders[0].stops[0].postcode' });
    expect(await codesOf(servicesFor([anAnswer(), { texts: [] }]))).toContain('unreadable_attachment');
    const blind = servicesFor([anAnswer()]);
    expect(await codesOf({ ...blind, model: { ...blind.model, sees: false } })).toEqual(['unreadable_attachment']);
  });
});

describe('a stored message', () => {
  it('is replayed without a write, and its change published once, as a hold', async () => {
    const { services, send } = aDesk();
    const old = await send('a', {}, anAnswer({ goods: [] }));
    const better = servicesFor([anAnswer()], { store: services.store });
    const fresh = await replayed(old.result_id, better);
    expect([fresh.action, (await services.store.list('results/')).length]).toEqual(['book', 1]);
    const [first, second] = [await publishReplay(old, fresh, better), await publishReplay(old, fresh, better)];
    expect(first.result).toMatchObject({
      action: 'hold',
      relates_to: [old.result_id],
      orders: [{ order_id: old.orders[0].order_id }],
    });
    expect(second.fresh).toBe(false);
  });

  it('leaves no word behind when forgotten, and books neither on redelivery nor when resent', async () => {
    const values = new Map();
    const store = {
      get: async (key) => values.get(key),
      putIfAbsent: async (key, value) => !values.has(key) && Boolean(values.set(key, value)),
      list: async (folder) => [...values.keys()].filter((key) => key.startsWith(folder)).sort(),
    };
    const { services, send, deliver } = aDesk({ store });
    const body = JSON.stringify({ id: 'a', from: FROM, thread_id: 'kieferwerk', body: aBody() });
    const { remove, replace } = await forgetting((await deliver(body)).result.result_id, services);
    for (const key of remove) values.delete(key);
    for (const [key, value] of Object.entries(replace)) values.set(key, value);
    expect([...values].join()).not.toMatch(/kieferwerk|kassel|ines|"5521"/i);
    expect(await deliver(body)).toBeUndefined();
    expect((await send('b')).codes).toEqual(['duplicate']);
  });
});
