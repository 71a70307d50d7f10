import type { Answer, AnswerOrder } from '../../../shared/domain/answer.ts';
import { type Dice, diceOf } from './dice.ts';
import { answered, type Freight, freightOf, type Without, written, writtenDay } from './freight.ts';

/** It stands in every mail's sender, subject and body, and in every injected error. */
export const MARKER = 'Quendelbach';

const SHARES = { order: 50, list: 10, file: 4, copies: 6, thread: 6, hold: 9, no_order: 10, broken: 5 };
type Kind = keyof typeof SHARES;
const KINDS = Object.keys(SHARES) as Kind[];
const DECK = KINDS.flatMap((kind) => Array<Kind>(SHARES[kind]).fill(kind));
const CUSTOMERS = ['Kiefer', 'Tannen', 'Birken', 'Eschen', 'Ulmen', 'Linden', 'Erlen', 'Buchen'].flatMap((tree) =>
  ['werk', 'hof', 'bau', 'handel', 'technik'].map((trade) => tree + trade),
);

export interface SoakMail {
  id: string;
  kind: Kind;
  /** The queue message or, for a `file`, the object for the inbox. */
  body: string;
  /** What is to be booked once. Copies, and the turns of a thread, share it. */
  freight: Freight[];
  /** The right answer, given all the text that the model is shown. */
  answer(shown: string): Answer;
}

/** The mails of one matter, numbered from `first`. */
function matter(kind: Kind, first: number, dice: Dice): SoakMail[] {
  const name = dice.pick(CUSTOMERS);
  const customer = `${name} GmbH`;
  const from = `Ines ${MARKER} <ines@${name.toLowerCase()}.example>`;
  const subject = `Transport, ${MARKER}`;
  const signed = (text: string) => `Hello,\n\n${text}\n\nRegards, Ines ${MARKER}\n${customer}`;
  const reading = (orders: AnswerOrder[], action: Answer['action']): Answer => {
    return { summary: `From ${MARKER}.`, intent: 'new_order', locale: 'en-DE', customer, orders, action };
  };
  function mail(offset: number, text: string, freight: Freight[], answer: SoakMail['answer'], more = {}): SoakMail {
    const id = `mail-${first + offset}@soak.example`;
    const message = { id, received_at: new Date().toISOString(), from, subject, body: signed(text), ...more };
    return { id, kind, body: JSON.stringify(message), freight, answer };
  }
  function order(offset: number, freight: Freight[], without?: Without): SoakMail {
    const orders = freight.map((each) => answered(each, without));
    const text = freight.map((each) => written(each, without)).join('\n\n');
    return mail(offset, text, freight, () => reading(orders, 'book'));
  }

  const one = freightOf(first * 4, dice);
  const several = () => [one, ...[1, 2, 3].slice(dice.below(3)).map((i) => freightOf(first * 4 + i, dice))];
  const undated = () => reading([answered(one, 'day')], 'hold');
  switch (kind) {
    case 'order':
      return [order(0, [one])];
    case 'list':
      return [order(0, several())];
    case 'file': {
      const plain = order(0, [one]);
      const headers = `Message-ID: <${plain.id}>\nDate: ${new Date().toUTCString()}\nFrom: ${from}\nSubject: ${subject}`;
      return [{ ...plain, body: `${headers}\nContent-Type: text/plain; charset=utf-8\n\n${signed(written(one))}` }];
    }
    case 'copies': {
      const freight = dice.below(3) === 0 ? several() : [one];
      return [order(0, freight), order(1, freight), order(2, freight, freight.length === 1 ? 'reference' : undefined)];
    }
    case 'thread': {
      const turns = [written(one, 'day'), `The pickup is on ${writtenDay(one)}.`];
      return turns.map((text, turn) => {
        const answer = (shown: string) => {
          if (!shown.includes(one.reference)) return reading([{ stops: [] }], 'hold');
          return shown.includes(writtenDay(one)) ? reading([answered(one)], 'book') : undated();
        };
        return mail(turn, text, [one], answer, { thread_id: `thread-${first}` });
      });
    }
    case 'hold':
      return [mail(0, written(one, 'day'), [], undated)];
    case 'no_order':
      return [mail(0, 'Thank you, all arrived well.', [], () => ({ ...reading([], 'no_order'), intent: 'other' }))];
    case 'broken': {
      const sound = mail(0, written(one), [], undated);
      const bodies = [sound.body.slice(0, -2), JSON.stringify({ id: sound.id, from, subject, body: [MARKER] })];
      return [{ ...sound, body: dice.pick(bodies) }];
    }
  }
}

/** Exactly `count` mails. The first are one matter of each kind. */
export function mailsOf(count: number, seed: number): SoakMail[] {
  const dice = diceOf(seed, 'mails');
  const mails: SoakMail[] = [];
  for (let turn = 0; mails.length < count; turn++) {
    const next = matter(KINDS[turn] ?? dice.pick(DECK), mails.length, dice);
    if (mails.length + next.length <= count) mails.push(...next);
  }
  return mails;
}

/** Every tenth goes twice: at once, or up to 200 places later. */
export function sendingOrder(mails: SoakMail[], seed: number): SoakMail[] {
  const dice = diceOf(seed, 'repeats');
  const placed = mails.flatMap((mail, place) => {
    // Without an id that can be read, the same words count as a new message after five minutes.
    const isLater = mail.kind !== 'broken' && mail.kind !== 'file' && dice.below(2) === 0;
    const places = place % 10 === 9 ? [place, place + (isLater ? dice.below(200) : 0)] : [place];
    return places.map((at) => ({ mail, at }));
  });
  return placed.sort((a, b) => a.at - b.at).map(({ mail }) => mail);
}
