import { readFileSync } from 'node:fs';
import { parseCase } from '../../../shared/benchmark/cases.ts';
import { sha } from '../../../shared/pipeline/hash.ts';
import { servicesFor } from '../../support/services.ts';

const fixture = (name, number) =>
  JSON.parse(readFileSync(`test/fixtures/${name}.json`, 'utf8').replaceAll('88213', number));

export const right = (number = '88213') => fixture('reference-answer', number);
export const NO_ORDER = { summary: 'Thanks.', intent: 'other', action: 'no_order' };

/** The reference order under another number, with its label. */
export const caseFile = (number = '88213', order = {}) => ({
  tags: ['en'],
  message: { ...fixture('reference-message', number), id: `m${number}` },
  expected: {
    action: 'book',
    orders: [{ reference: number, stops: [{ city: 'Hamburg' }, { city: 'Lille' }], price: { amount: 1290 }, ...order }],
  },
});

export const caseOf = (file) => parseCase('case.json', JSON.stringify(file));
export const casesNumbered = (count) => Array.from({ length: count }, (_, i) => caseOf(caseFile(String(70001 + i))));

/** Services whose model gives `answer(id, how often it was asked about that id before)`. */
export function answering(answer = (id, _times) => right(id.slice(1)), usage = {}) {
  const services = servicesFor([({ messageId }) => answer(messageId, timesAsked(messageId) - 1)]);
  const timesAsked = (id) => services.asked.filter(({ messageId }) => messageId === id).length;
  async function ask(question) {
    const reading = await services.model.ask(question);
    return { ...reading, usage: { ...reading.usage, request_sha: sha(question.text), ...usage } };
  }
  return { ...services, model: { ...services.model, ask } };
}
