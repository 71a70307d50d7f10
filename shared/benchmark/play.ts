import type { Result } from '../domain/result.ts';
import type { Model, Question, Reading } from '../pipeline/model.ts';
import type { Delivery, Services } from '../pipeline/services.ts';
import { memoryStore } from '../pipeline/store.ts';
import { take } from '../pipeline/take.ts';
import type { Case, CaseMessage } from './cases.ts';

/** Stands in for the time of a message that states none, so that its request is the same in every run. */
const UNDATED = '2027-01-04T08:00:00.000Z';

/** What became of a case's last message. */
export interface Played {
  /** With the store that the case has filled. */
  services: Services;
  result?: Result;
  rejected?: string;
}

export function deliveryOf({ file, ...message }: CaseMessage): Delivery {
  const enqueuedAt = new Date(Date.parse(message.received_at ?? '') || UNDATED).toISOString();
  if (!file) return { body: JSON.stringify(message), enqueuedAt };
  return { body: Buffer.from(file.base64, 'base64'), name: file.name, enqueuedAt };
}

async function servicesFor({ customers, desk }: Case, services: Services): Promise<Services> {
  const own = { ...services, desk: desk ?? services.desk, store: memoryStore(), live: false };
  if (customers === undefined) return own;
  const { readDirectory } = await import('../reading/customers.ts');
  const directory = await readDirectory(new TextEncoder().encode(customers));
  return { ...own, controls: async () => ({ review: false, directory }) };
}

/** Takes the earlier messages and then the case's own, against an empty store. Throws if a call fails. */
export async function play(item: Case, shared: Services): Promise<Played> {
  const services = await servicesFor(item, shared);
  for (const message of item.earlier ?? []) await take(deliveryOf(message), services);
  const [outcome] = await take(deliveryOf(item.message), services);
  if (outcome && 'result' in outcome) return { services, result: outcome.result };
  return { services, rejected: outcome && 'rejection' in outcome ? outcome.rejection.reason : 'It holds no message.' };
}

type Around = <T>(question: Question<T>, ask: (signal?: AbortSignal) => Promise<Reading<T>>) => Promise<Reading<T>>;

/** The same model, with something done around each question. */
export function around(model: Model, wrapper: Around): Model {
  return { ...model, ask: (question, signal) => wrapper(question, (own = signal) => model.ask(question, own)) };
}
