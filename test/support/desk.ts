import { take } from '../../shared/pipeline/take.ts';
import { aBody, anAnswer, FROM, RECEIVED } from './orders.ts';
import { servicesFor } from './services.ts';

/** A pipeline with a memory. `send` takes a message and the model's answer to it, and gives the result. */
export function aDesk(overrides = {}) {
  const answers = new Map();
  const services = servicesFor([({ messageId }) => answers.get(messageId) ?? anAnswer()], overrides);
  const deliver = async (body, enqueuedAt = RECEIVED, own = services) => (await take({ body, enqueuedAt }, own))[0];

  async function send(id, message = {}, answer = anAnswer(), own = services) {
    answers.set(id, answer);
    const body = JSON.stringify({ id, received_at: RECEIVED, from: FROM, body: aBody(), ...message });
    const { result } = await deliver(body, RECEIVED, own);
    return { ...result, codes: result.reasons.map(({ code }) => code) };
  }
  const resolve = ({ result_id }, outcome) => deliver(JSON.stringify({ resolve: result_id, outcome }));
  return { services, deliver, send, resolve };
}
