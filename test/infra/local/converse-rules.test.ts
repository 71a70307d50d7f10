import { expect, it } from 'vitest';
import { whyInvalid } from '../../../infra/local/converse-rules.ts';
import { promptCache } from '../../../infra/local/prompt-cache.ts';
import { converseBody, onTheWire } from '../../../shared/aws/converse-request.ts';
import { DEFAULT_MODEL_ID } from '../../../shared/aws/models.ts';
import { aQuestion, PNG, SCAN } from '../../support/question.ts';

const NOVA = 'eu.amazon.nova-2-lite-v1:0';
const bodyFor = (modelId, question = aQuestion({ pictures: [SCAN, PNG] })) =>
  structuredClone(onTheWire(converseBody(question, { modelId, cacheTtl: '5m' })));
const blocks = (request) => request.messages[0].content;
const spec = (request) => request.toolConfig.tools[0].toolSpec;
const point = { cachePoint: { type: 'default' } };

it.each([
  [/temperature/, (request) => Object.assign(request.inferenceConfig, { temperature: 0 })],
  [/strict/, (request) => Object.assign(spec(request), { strict: true })],
  [/names no tool/, (request) => Object.assign(spec(request), { name: 'other' })],
  [/4 cache points/, (request) => request.system.push(point, point, point, point)],
  [/must precede/, (request) => request.system.push({ cachePoint: { type: 'default', ttl: '1h' } })],
  [/blank/, (request) => blocks(request).push({ text: ' ' })],
  [/end with a user/, (request) => request.messages.push({ role: 'assistant', content: [{ text: '{' }] })],
  [/toolResult/, (request) => blocks(request).push({ toolResult: { toolUseId: 't1', content: [] } })],
  [/text block beside/, (request) => blocks(request).pop()],
  [/name is not allowed/, (request) => Object.assign(blocks(request)[0].document, { name: 'order.pdf' })],
  [/same name/, (request) => blocks(request).push(blocks(request)[0])],
  [/not of its format/, (request) => Object.assign(blocks(request)[1].image, { format: 'jpeg' })],
  [/at most 20 images/, (request) => blocks(request).push(...Array(20).fill(blocks(request)[1]))],
  [/cache point in tools/, (request) => request.toolConfig.tools.push(point), NOVA],
  [/unsupported key/, (request) => Object.assign(spec(request).inputSchema.json, { title: 'x' }), NOVA],
])('refuses as Bedrock does: %s', (why, spoil, modelId = DEFAULT_MODEL_ID) => {
  const request = bodyFor(modelId);
  expect(whyInvalid(modelId, request)).toBeUndefined();
  spoil(request);
  expect(whyInvalid(modelId, request)).toMatch(why);
});

it.each([
  ['anthropic.claude-haiku-5-5', /inference profile/],
  ['jp.anthropic.claude-sonnet-5', /identifier is invalid/],
  ['eu.anthropic.claude-opus-5-5', /Thinking cannot be turned off/],
])("refuses the default model's request for %s", (modelId, why) => {
  expect(whyInvalid(modelId, bodyFor(DEFAULT_MODEL_ID))).toMatch(why);
});

it('caches a prefix only once a call has answered, and for five minutes from its last use', () => {
  let now = 0;
  const cache = promptCache(() => now);
  const call = () => cache(DEFAULT_MODEL_ID, bodyFor(DEFAULT_MODEL_ID, aQuestion()));
  const hitsAt = (minutes) => {
    now = minutes * 60_000;
    const { counts, answered } = call();
    answered();
    return counts.cacheReadInputTokens > 0;
  };
  call();
  expect([0, 4, 8, 14].map(hitsAt)).toEqual([false, true, true, false]);
});
