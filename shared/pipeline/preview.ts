import { read } from '../reading/read.ts';
import { unwrap } from '../reading/unwrap.ts';
import { idOf, questionsFor } from './extract.ts';
import { keep } from './keep.ts';
import type { Question } from './model.ts';
import type { Delivery, Services } from './services.ts';
import { storeTurn, threadOf } from './thread.ts';

export type Preview = { id: string; request_sha: string; request: unknown } | { rejected: string };

/** The requests that `take` would send. It keeps the message and its turn, so later turns see it, and calls no model. */
export async function requestsFor(delivery: Delivery, services: Services): Promise<Preview[]> {
  const { store, objects, model } = services;
  const previews: Preview[] = [];
  for (const item of await unwrap(delivery.body, objects, delivery.name)) {
    if ('rejected' in item) previews.push(item);
    if (!('arrival' in item)) continue;
    const { kept } = await keep(item.arrival.content, item.arrival, delivery.enqueuedAt, store);
    const mail = await read(item.arrival, kept.enqueued_at, objects);
    if ('rejected' in mail) {
      previews.push(mail);
      continue;
    }
    await storeTurn(mail, kept, store);
    const message = { kept, mail, thread: await threadOf(mail, kept.result_id, services) };
    const { record, transcribe } = await questionsFor(message, services);
    for (const question of [record, transcribe] as (Question<unknown> | undefined)[]) {
      if (!question) continue;
      const { request_sha, request } = model.request(question);
      previews.push({ id: idOf(message), request_sha, request });
    }
  }
  return previews;
}
