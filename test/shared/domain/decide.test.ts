import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Answer } from '../../../shared/domain/answer.ts';
import { composeTurn } from '../../../shared/domain/compose.ts';
import { EXAMPLE_DESK } from '../../../shared/domain/mail.ts';
import { Order } from '../../../shared/domain/order.ts';
import { ACTIONS, INTENTS } from '../../../shared/domain/result.ts';
import { aBody, aMail, anAnswer, anOrder, checked, deliveryRow, pickupRow } from '../../support/orders.ts';

const NO_ORDER = { summary: 'Asks for a price.', intent: 'quote_request', action: 'no_order' };

describe('the decision', () => {
  it('has the model write its summary first and its action last', () => {
    const names = Object.keys(Answer.shape);
    expect([names[0], names.at(-1)]).toEqual(['summary', 'action']);
  });

  it('books only a new order that the model booked, and drops only what the model dropped', () => {
    for (const action of ACTIONS) {
      for (const intent of INTENTS) {
        const isOrder = !['quote_request', 'other'].includes(intent);
        const expected =
          action === 'book' && intent === 'new_order'
            ? 'book'
            : action === 'no_order' && !isOrder
              ? 'no_order'
              : 'hold';
        const decision = checked(aBody(), anAnswer({}, { action, intent }));
        expect([decision.action, decision.reasons.length > 0]).toEqual([expected, expected === 'hold']);
      }
    }
  });

  it('holds no_order beside an unread attachment', () => {
    const mail = { unread: [{ name: 'order.doc', why: 'it is an old Word file' }] };
    expect(checked('See attached', NO_ORDER, { mail }).faults).toEqual(['unreadable_attachment']);
  });

  it('holds the message for one order that is not bookable', () => {
    const orders = [anOrder(), anOrder({ goods: [] })];
    expect(checked(aBody(), anAnswer({}, { orders })).faults).toEqual(['missing_field orders[1].totals']);
  });

  it('names its limit on orders', () => {
    const { reasons } = checked(aBody(), anAnswer({}, { orders: Array(101).fill(anOrder()) }));
    expect(reasons[0].message).toContain('limit of 100 orders');
  });

  it('applies must_collect to every order of its kind, whether or not its text was sent', () => {
    const fragments = [
      {
        id: 'sops/priced',
        sha: '',
        applies_to: 'any',
        must_collect: ['price'],
        triggers_when: { mentions: ['never'] },
      },
    ];
    expect(checked(aBody(), anAnswer(), { fragments }).faults).toEqual(['missing_field price']);
  });

  it('gives a valid order, and evidence that reads as it says, whatever the text', () => {
    const noise = fc.string({ unit: 'binary', maxLength: 30 });
    const property = fc.property(noise, noise, noise, (top, load, name) => {
      const body = aBody({ top, load: `${load} 8 pallets` });
      const { orders, evidence } = checked(body, anAnswer({ notes: name, ref: name }, { customer: name }));
      expect(Order.safeParse(orders[0]).success).toBe(true);
      for (const { part, start, end, text } of Object.values(evidence)) {
        if (part === 'body') expect(body.slice(start, end)).toBe(text);
      }
    });
    fc.assert(property, { seed: 1 });
  });
});

describe('the customer', () => {
  const forward = { mail: { from: 'dispatch@desk.example' } };
  const directory = {
    sha: '',
    customers: [
      { id: 'C7', name: 'Kieferwerk GmbH', emails: ['ines.roth@gmail.com'], domains: ['kieferwerk.example'] },
    ],
  };
  const from = (address, answer = anAnswer()) =>
    checked(`${aBody()}\nTannenhof AG`, answer, { mail: { from: address }, directory });

  it('is never the desk, nor a name that the message lacks', () => {
    expect(checked(`${aBody()}\nExample Freight`, anAnswer({}, { customer: 'Example Freight Ltd' })).faults).toEqual([
      'missing_field customer.name',
    ]);
    expect(checked(aBody(), anAnswer({}, { customer: 'Tannenhof AG' })).faults).toEqual([
      'not_in_source customer.name',
    ]);
  });

  it('is the original sender only when desk staff forward', () => {
    const [body, answer] = [
      `From: max@kieferwerk.example\n${aBody()}`,
      anAnswer({}, { email: 'max@kieferwerk.example' }),
    ];
    expect(checked(body, answer, forward).order.customer.email).toBe('max@kieferwerk.example');
    expect(checked(body, answer).order.customer.email).toBe('ines@kieferwerk.example');
    expect(checked(aBody(), answer, forward).order.customer).toEqual({ name: 'Kieferwerk GmbH' });
  });

  it.each(['Max@Kieferwerk.example', 'a@nord.kieferwerk.example', 'ines.roth@gmail.com'])(
    'is known by %s',
    (address) => {
      expect(from(address)).toMatchObject({ action: 'book', order: { customer: { id: 'C7' } } });
    },
  );

  it.each([
    'a@kieferwerk.test',
    'a@kiefervverk.example',
    'a@kieferwrek.example',
    'a@kieferwerk-gmbh.example',
    'a@kieferwerk.example.other.example',
    'Kieferwerk <a@gmail.com>',
  ])('is imitated by %s', (address) => {
    expect(from(address, anAnswer({}, { customer: 'Tannenhof AG' })).faults).toEqual(['suspicious']);
  });

  it("is imitated by a known name on a stranger's address, and otherwise unknown", () => {
    expect(from('a@tannenhof.example').faults).toEqual(['suspicious']);
    expect(from('a@tannenhof.example', anAnswer({}, { customer: 'Tannenhof AG' })).faults).toEqual([
      'unknown_customer',
    ]);
  });

  it.each(['dmarc', 'virus'])('is suspicious after a failed %s verdict, and gets no reply', (verdict) => {
    const { faults, reply } = checked(aBody(), anAnswer({ goods: [] }), { mail: { failedVerdicts: [verdict] } });
    expect([faults[0], reply]).toEqual(['suspicious', undefined]);
  });
});

describe('the reply', () => {
  const undated = { stops: [pickupRow(''), deliveryRow()] };
  const questions = (reply) => reply.split('\n').filter((line) => line.startsWith('- '));

  it("asks only for what is missing, in the sender's language or else English", () => {
    expect(questions(checked(aBody(), anAnswer(undated, { locale: 'de-AT' })).reply)).toEqual([
      '- An welchem Datum sollen wir laden?',
    ]);
    expect(questions(checked(aBody(), anAnswer(undated, { locale: 'fi-FI' })).reply)).toEqual([
      '- On which date should we pick up?',
    ]);
  });

  it("keeps to the limit on questions, and repeats none of the model's words", () => {
    const doubts = [['conflict', 'price', 'We confirm 900 or 950']];
    const { reply } = checked('A truck, please', anAnswer({ stops: [], goods: [], ref: '' }, { doubts }));
    expect(questions(reply)).toHaveLength(3);
    expect(reply).not.toMatch(/confirm|900/);
  });

  it('is not drafted for what only the desk can clear', () => {
    expect(checked(aBody(), anAnswer({ goods: ['9 pallet'] })).reply).toBeUndefined();
    expect(checked(aBody(), anAnswer(undated, { intent: 'cancellation' })).reply).toBeUndefined();
  });
});

describe('the fence', () => {
  it('cannot be closed or opened from inside', () => {
    const pieces = fc.constantFrom(
      '<',
      '/',
      '＜',
      ' ',
      '\u200b',
      '\n',
      'message',
      'MESSAGE',
      'earlier',
      'attachment',
      '>',
      '"',
    );
    const property = fc.property(fc.array(pieces, { maxLength: 12 }), (list) => {
      const text = list.join('');
      const parts = ['subject', 'body', `attachment:${text}`].map((name) => ({ name, text }));
      const turn = composeTurn({ mail: aMail('', { parts }), turns: [], desk: EXAMPLE_DESK, chosen: [] });
      const tags = turn.match(/[<＜][ \u200b]*\/?[ \u200b]*(message|earlier|attachment)/gi);
      expect(tags).toEqual(['<message', '<attachment', '</attachment', '</message']);
    });
    fc.assert(property, { seed: 1, numRuns: 500 });
  });
});
