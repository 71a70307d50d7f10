import { modelsOwn } from '../../shared/domain/decide.ts';
import answer from '../fixtures/reference-answer.json';
import message from '../fixtures/reference-message.json';

const [MESSAGE, ANSWER] = [message, answer].map((fixture) => JSON.stringify(fixture));

/** A name of letters alone, as a digit in it would read as a value. */
export const wordFor = (n) => [...String(n)].map((digit) => 'bcdfghklmn'[digit]).join('a');

const numbered = (text, n) => text.replaceAll('88213', 100_000 + n).replace('22113 Hamburg', `22113 Ham${wordFor(n)}`);

/** The reference order, each with a number and a pickup town of its own, so that none is another's duplicate. */
export const orderMail = (n) => ({ ...JSON.parse(numbered(MESSAGE, n)), id: `order-${n}` });
export const orderAnswer = (n) => JSON.parse(numbered(ANSWER, n).replace('"Hamburg"', `"Ham${wordFor(n)}"`));

export const numberIn = ({ messages }) => Number(/Transport order (\d+)/.exec(JSON.stringify(messages))[1]) - 100_000;

/** The same reading in the peers' schema. */
export function asPeer(answer, mail) {
  const { intent, orders, reasons, action } = modelsOwn(answer, { receivedAt: mail.received_at, ...mail });
  return {
    intent,
    orders: orders.length > 0 ? orders.map(({ order_id: _, ...order }) => order) : undefined,
    reasons: reasons.length > 0 ? reasons.map(({ code, message }) => ({ code, message })) : undefined,
    action,
  };
}
