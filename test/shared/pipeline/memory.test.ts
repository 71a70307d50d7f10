import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { partsOf } from '../../../shared/pipeline/lookup.ts';
import { aDesk } from '../../support/desk.ts';
import { aBody, anAnswer, anOrder, deliveryRow, pickupRow } from '../../support/orders.ts';

const LATER = '2027-01-04T11:00:00+01:00';
const withReference = (ref, order = {}) => [
  { body: aBody({ top: `order ${ref} (a further load).` }) },
  anAnswer({ ref, ...order }),
];
const onThe19th = (order = {}) => [
  { body: aBody({ top: 'order 5521, a further load.', pickup: '19.01.2027' }) },
  anAnswer({ stops: [pickupRow('01-19'), deliveryRow()], ...order }),
];
const cancellation = () =>
  anAnswer({}, { intent: 'cancellation', action: 'hold', orders: [{ ref: '5521', stops: [] }] });

describe('duplicates', () => {
  it.each([
    ['resent', {}, anAnswer()],
    ['with its label', ...withReference('PO-5521')],
    ['without its reference', {}, anAnswer({ ref: '' })],
    ['forwarded by a colleague', { from: 'dispatch@desk.example' }, anAnswer({}, { customer: 'Kieferwerk' })],
    ['for another day while the first is ahead', ...onThe19th()],
  ])('holds the same order %s, and names the first', async (_, message, answer) => {
    const { send } = aDesk();
    const first = await send('a');
    const second = await send('b', message, answer);
    expect(second).toMatchObject({
      codes: ['duplicate'],
      relates_to: [first.result_id],
      orders: [{ order_id: first.orders[0].order_id }],
    });
  });

  it.each([
    ['another reference', ...withReference('5522')],
    ['a further load', ...onThe19th({ further: 'a further load' })],
    [
      "next week's load under a standing reference",
      { ...onThe19th()[0], received_at: '2027-01-13T09:00:00+01:00' },
      onThe19th()[1],
    ],
    [
      "another customer's number",
      { from: 'a@tannenhof.example', body: `${aBody()}\nTannenhof AG` },
      anAnswer({}, { customer: 'Tannenhof AG' }),
    ],
  ])('books %s', async (_, message, answer) => {
    const { send } = aDesk();
    const [first, second] = [await send('a'), await send('b', message, answer)];
    expect(second.codes).toEqual([]);
    expect(second.orders[0].order_id).not.toBe(first.orders[0].order_id);
  });

  it('books two trucks of one message, each with its own id', async () => {
    const { action, orders } = await aDesk().send('a', {}, anAnswer({}, { orders: [anOrder(), anOrder()] }));
    expect([action, new Set(orders.map(({ order_id }) => order_id)).size]).toEqual(['book', 2]);
  });

  it.each([
    [undefined, []],
    ['dismissed', []],
    ['entered', ['duplicate']],
  ])('counts a hold only once it is entered by hand: %s', async (outcome, codes) => {
    const { send, resolve } = aDesk();
    const first = await send('a', {}, anAnswer({ goods: [] }));
    if (outcome) await resolve(first, outcome);
    expect((await send('b')).codes).toEqual(codes);
  });

  it('books no order twice and holds none without cause, whatever overlaps, overtakes or crashes', async () => {
    const lists = fc.array(fc.uniqueArray(fc.constantFrom('71', '72', '73', '74'), { minLength: 1, maxLength: 3 }), {
      minLength: 2,
      maxLength: 5,
    });
    const property = fc.asyncProperty(lists, fc.infiniteStream(fc.nat(40)), async (messages, dice) => {
      const { services, send } = aDesk();
      let crashes = 6;
      const shaky =
        (call) =>
        async (...args) => {
          const roll = dice.next().value;
          for (let tick = 0; tick < roll; tick++) await Promise.resolve();
          const value = await call(...args);
          if (roll % 13 === 0 && crashes-- > 0) throw new Error('killed');
          return value;
        };
      const store = Object.fromEntries(Object.entries(services.store).map(([name, call]) => [name, shaky(call)]));
      const deliver = (refs, i) => {
        const answer = anAnswer({}, { orders: refs.map((ref) => anOrder({ ref })) });
        return send(`m${i}`, { body: aBody({ top: refs.join(' and ') }) }, answer, { ...services, store }).catch(
          (error) => (error.message === 'killed' ? deliver(refs, i) : Promise.reject(error)),
        );
      };
      const [results, again] = await Promise.all([
        Promise.all(messages.map(deliver)),
        Promise.all(messages.map(deliver)),
      ]);
      const booked = messages.filter((_, i) => results[i].action === 'book').flat();
      expect(again).toEqual(results);
      expect(booked).toEqual([...new Set(booked)]);
      for (const refs of messages) expect(refs.some((ref) => booked.includes(ref))).toBe(true);
    });
    await fc.assert(property, { seed: 1, numRuns: 150 });
  });
});

describe('changes', () => {
  it('names the result that an amendment changes, and lists the changes', async () => {
    const { send } = aDesk();
    const dated = (day, rest) => [
      { body: aBody({ delivery: `${day}.01.2027` }) },
      anAnswer({ stops: [pickupRow(), deliveryRow(`01-${day}`)] }, rest),
    ];
    const first = await send('a', ...dated(14));
    const [message, answer] = dated(15, { intent: 'amendment', action: 'hold' });
    expect(await send('b', { ...message, received_at: LATER }, answer)).toMatchObject({
      codes: ['amendment'],
      relates_to: [first.result_id],
      orders: [{ order_id: first.orders[0].order_id }],
      changes: [{ path: 'orders[0].stops[1].date', message: 'delivery date: 14 Jan → 15 Jan' }],
    });
  });

  it.each([
    ['its reference', {}, cancellation()],
    ['its thread', { thread_id: 't' }, { ...cancellation(), orders: [] }],
  ])('ties a cancellation to its order by %s, whichever comes first', async (_, thread, answer) => {
    const cancel = ({ send }) =>
      send('b', { ...thread, body: 'Please cancel 5521. Kieferwerk GmbH', received_at: LATER }, answer);
    const [inTime, overtaken] = [aDesk(), aDesk()];
    const order = await inTime.send('a', thread);
    expect((await cancel(inTime)).relates_to).toEqual([order.result_id]);
    const early = await cancel(overtaken);
    expect(await overtaken.send('a', thread)).toMatchObject({ codes: ['stale'], relates_to: [early.result_id] });
  });

  it('takes a resolution only if it fits the result', async () => {
    const { send, resolve } = aDesk();
    const booked = await send('a');
    expect((await resolve(booked, 'wrong')).resolved.prompt_sha).toBe(booked.provenance.prompt_sha);
    expect((await resolve(booked, 'entered')).rejection.reason).toContain('"wrong"');
    expect((await resolve({ result_id: '0'.repeat(32) }, 'entered')).rejection.reason).toContain('no result');
  });
});

describe('a conversation', () => {
  const ask = ({ send }, message = {}) =>
    send(
      'a',
      { thread_id: 't', body: aBody({ pickup: 'ASAP', load: '' }), ...message },
      anAnswer({ stops: [pickupRow(''), deliveryRow()], goods: [] }),
    );
  const whole = anAnswer({ stops: [pickupRow('tue (Tuesday)'), deliveryRow()], goods: ['12 pallet'] });
  const answer = ({ send }, message = {}, id = 'b') =>
    send(id, { thread_id: 't', body: 'Tuesday, 12 pallets', received_at: LATER, ...message }, whole);

  it('books the whole order from its answer, with evidence in both messages', async () => {
    const desk = aDesk();
    const [first, second] = [await ask(desk), await answer(desk)];
    expect(second).toMatchObject({
      codes: [],
      relates_to: [first.result_id],
      orders: [{ order_id: first.orders[0].order_id }],
    });
    const parts = await partsOf(second, desk.services);
    const cited = Object.values(second.evidence);
    expect(cited.map(({ part }) => part)).toEqual(expect.arrayContaining(['body', `turn:${first.result_id}:body`]));
    for (const { part, start, end, text } of cited)
      expect(parts.find(({ name }) => name === part).text.slice(start, end)).toBe(text);
  });

  it('never decides a turn again', async () => {
    const desk = aDesk();
    const first = await ask(desk);
    await answer(desk);
    expect(await ask(desk)).toEqual(first);
  });

  it("does not mix in another customer's turns", async () => {
    const desk = aDesk();
    await ask(desk, { from: 'anna@gmail.com' });
    expect((await answer(desk, { from: 'berta@gmail.com' })).action).toBe('hold');
    expect(desk.services.asked[1].text).not.toContain('Kassel');
  });

  it('does not book a late answer to an order that was entered by hand', async () => {
    const desk = aDesk();
    const first = await ask(desk);
    await desk.resolve(first, 'entered');
    expect(await answer(desk)).toMatchObject({ codes: ['duplicate'], relates_to: [first.result_id] });
  });

  it('gives a new order in an old thread a new id', async () => {
    const desk = aDesk();
    await ask(desk);
    const second = await answer(desk);
    const next = anAnswer({
      ref: '',
      stops: [pickupRow('01-19').with(1, 'Pickup | Again'), deliveryRow()],
      goods: ['12 pallet'],
    });
    const third = await desk.send(
      'c',
      { thread_id: 't', body: 'Again on 19.01., 12 pallets', received_at: '2027-01-06T09:00:00Z' },
      next,
    );
    expect([third.codes, third.relates_to]).toEqual([[], []]);
    expect(third.orders[0].order_id).not.toBe(second.orders[0].order_id);
  });

  it('says so when it leaves out the oldest turns', async () => {
    const { send } = aDesk();
    const chatter = { summary: 'Chat.', intent: 'other', action: 'no_order' };
    await send('a', { thread_id: 't', body: 'word '.repeat(41_000) }, chatter);
    expect((await send('b', { thread_id: 't', received_at: LATER })).warnings).toEqual([
      expect.stringContaining('1 oldest turns'),
    ]);
  });
});
