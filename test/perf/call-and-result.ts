// The peers' job and no more, done with the extractor's own services: a model call, its validation and one object.
import middy from '@middy/core';
import { buildServices } from '../../functions/extract/services.ts';
import { COMPILED_PROMPT } from '../../shared/prompts/prompt.generated.ts';

const { prompt, model, store } = buildServices(COMPILED_PROMPT);

async function take(record) {
  const { id, from, subject, body } = JSON.parse(record.body);
  const text = `From: ${from}\nSubject: ${subject}\n\n${body}`;
  const reading = await model.ask({ messageId: id, tool: prompt.tool, system: prompt.system, text, pictures: [] });
  await store.putIfAbsent(`results/${id}.json`, JSON.stringify({ id, ...reading.answer, provenance: reading.usage }));
}

export const handler = middy().handler(async ({ Records }) => {
  await Promise.all(Records.map(take));
  return { batchItemFailures: [] };
});
