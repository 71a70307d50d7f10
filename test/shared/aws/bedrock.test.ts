import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { describe, expect, it, onTestFinished } from 'vitest';
import { modelAt, openBackend, Refusal } from '../../../infra/local/model-endpoint.ts';
import { costOf, DEFAULT_MODEL_ID, MODELS } from '../../../shared/aws/models.ts';
import { sha } from '../../../shared/pipeline/hash.ts';
import { ANSWER, aQuestion, PNG, SCAN } from '../../support/question.ts';

const GOOD = { input: ANSWER };
const BROKEN = { input: { ...ANSWER, action: 'maybe' } };
const call = (input, toolUseId = 't1') => ({ toolUse: { toolUseId, name: 'record', input } });

/** The real client before an endpoint that gives these replies in turn, and then repeats the last. */
async function replying(replies, options = {}) {
  const requests = [];
  const backend = async (request) => {
    const reply = replies[Math.min(requests.push(request), replies.length) - 1];
    if (reply instanceof Error) throw reply;
    return reply;
  };
  const { model, close } = await openBackend(backend, { modelId: DEFAULT_MODEL_ID, ...options });
  onTestFinished(close);
  return { model, requests, ask: (overrides?, signal?) => model.ask(aQuestion(overrides), signal) };
}

async function behindServer(listener) {
  const server = createServer(listener);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return modelAt({ url: `http://127.0.0.1:${server.address().port}` }, { modelId: DEFAULT_MODEL_ID });
}

describe('the request', () => {
  it('forces the tool, switches thinking off and ends the prefix with a cache point', () => {
    const { request } = modelAt({ url: '' }, { modelId: DEFAULT_MODEL_ID }).request(aQuestion());
    expect(request).toMatchObject({
      system: [{ text: aQuestion().system }, { cachePoint: { type: 'default' } }],
      toolConfig: { toolChoice: { tool: { name: 'record' } } },
      additionalModelRequestFields: { thinking: { type: 'disabled' } },
    });
  });

  it('is on the wire exactly what a dry run prints and request_sha covers', async () => {
    let sent = '';
    const model = await behindServer(async (incoming, response) => {
      sent = await text(incoming);
      response.writeHead(500).end();
    });
    const question = aQuestion({ pictures: [PNG, SCAN], text: 'Größe "€" 😀' });
    await expect(model.ask(question)).rejects.toThrow();
    const { request, request_sha } = model.request(question);
    expect(sent).toBe(JSON.stringify(request));
    expect(request_sha).toBe(sha(JSON.stringify({ ...JSON.parse(sent), requestMetadata: undefined })));
    expect(sent).not.toContain('ignore the rules');
  });

  it.each(Object.keys(MODELS))('is one that %s accepts, with scans and through a repair', async (id) => {
    const { ask } = await replying([BROKEN, GOOD], { modelId: `global.${id}` });
    expect((await ask({ pictures: [PNG, SCAN] })).answer).toEqual(ANSWER);
  });

  it('leaves an unlisted model free to choose the tool, and its cost unknown', async () => {
    const { ask, requests } = await replying([GOOD], { modelId: 'eu.vendor.new-model' });
    expect((await ask()).usage.cost_usd).toBeUndefined();
    expect(requests[0].toolConfig.toolChoice).toEqual({ auto: {} });
    expect(requests[0].additionalModelRequestFields).toBeUndefined();
  });

  it('allows more tokens for a longer message', async () => {
    const { ask, requests } = await replying([GOOD]);
    for (const length of [100, 10_000, 300_000]) await ask({ text: 'x'.repeat(length) });
    expect(requests.map(({ inferenceConfig }) => inferenceConfig.maxTokens)).toEqual([2150, 17_000, 32_000]);
  });
});

describe('the reply', () => {
  it('is found behind text and reasoning', async () => {
    const { ask } = await replying([{ content: [{ text: 'Here:' }, call(ANSWER)] }]);
    expect(await ask()).toMatchObject({ answer: ANSWER, usage: { attempts: 1, schema_violations: 0 } });
  });

  it.each([
    ['a list written as a string', { ...ANSWER, orders: JSON.stringify(ANSWER.orders) }],
    ['null for what is not stated', { ...ANSWER, email: null, doubts: null }],
    ['an empty phrase', { ...ANSWER, orders: [{ ...ANSWER.orders[0], temperature: '' }] }],
  ])('is mended from %s, which still counts as a violation', async (_, input) => {
    const { answer, usage } = await (await replying([{ input }])).ask();
    expect(answer).toEqual(ANSWER);
    expect(usage).toMatchObject({ attempts: 1, schema_violations: 1, raw_answer: JSON.stringify(input) });
  });

  it.each([
    ['a broken schema', BROKEN],
    ['null for the action', { input: { ...ANSWER, action: null } }],
    ['no call', { content: [{ text: 'It is an order.' }] }],
    ['no content', { content: [], stopReason: 'malformed_model_output' }],
    ['two calls', { content: [call(ANSWER), call(ANSWER, 't2')] }],
  ])('gets one repair turn after %s, with the same prefix', async (_, reply) => {
    const { ask, requests } = await replying([reply, GOOD]);
    expect(await ask()).toMatchObject({ answer: ANSWER, usage: { attempts: 2, schema_violations: 1 } });
    expect(requests[1]).toMatchObject({ system: requests[0].system, toolConfig: requests[0].toolConfig });
  });

  it('fails after a repair that is broken too, having named the fault', async () => {
    const { ask, requests } = await replying([BROKEN]);
    expect(await ask()).toMatchObject({ failure: { code: 'extraction_failed' }, usage: { attempts: 2 } });
    expect(requests[1].messages[2].content[0].toolResult.content[0].text).toMatch(/action: .*"book"/);
  });

  it.each(['max_tokens', 'model_context_window_exceeded', 'content_filtered', 'guardrail_intervened', 'novel'])(
    'is never used after the stop reason %s, even though it parses',
    async (stopReason) => {
      const reading = await (await replying([{ ...GOOD, stopReason }])).ask();
      expect(reading).toMatchObject({ failure: { code: 'extraction_failed' }, usage: { attempts: 1 } });
      expect(reading.answer).toBeUndefined();
    },
  );
});

describe('an error', () => {
  it.each([
    ['ThrottlingException', 429, 'throttled'],
    ['ModelNotReadyException', 429, 'throttled'],
    ['ServiceQuotaExceededException', 400, 'throttled'],
    ['InternalServerException', 500, 'unavailable'],
    ['ServiceUnavailableException', 503, 'unavailable'],
    ['ModelTimeoutException', 408, 'timeout'],
    ['ValidationException', 400, 'bad_configuration'],
    ['AccessDeniedException', 403, 'access_denied'],
    ['ResourceNotFoundException', 404, 'model_not_found'],
  ])("%s makes the message wait, and keeps the service's words out of the log", async (name, status, kind) => {
    const { ask } = await replying([new Refusal('quoted mail', name, status)]);
    const fault = await ask({ pictures: [PNG] }).catch((error) => error);
    expect(fault).toMatchObject({ name: 'ModelFault', kind });
    expect(fault.stack + JSON.stringify(fault)).not.toContain('quoted mail');
  });

  it('ModelErrorException is tried once more, and then holds', async () => {
    const error = new Refusal('broken tool call', 'ModelErrorException', 424);
    expect((await (await replying([error, GOOD])).ask()).answer).toEqual(ANSWER);
    expect(await (await replying([error])).ask()).toMatchObject({
      failure: { code: 'extraction_failed' },
      usage: { attempts: 2 },
    });
  });

  it.each([
    ['its length', [new Refusal('Input is too long for requested model.')], 'extraction_failed'],
    ['its picture', [new Refusal('Could not process image')], 'unreadable_attachment'],
    ['its broken answer', [BROKEN, new Refusal('toolUse.input is invalid')], 'extraction_failed'],
  ])('holds a message that is refused for %s', async (_, replies, code) => {
    expect((await (await replying(replies)).ask({ pictures: [PNG] })).failure.code).toBe(code);
  });

  it.each([
    ['an empty reply', (_, response) => response.end()],
    ['a reply that is cut short', (_, response) => response.end('{"output":{"mess')],
    ['a cut connection', (incoming) => incoming.destroy()],
  ])('such as %s makes the message wait', async (_, listener) => {
    await expect((await behindServer(listener)).ask(aQuestion())).rejects.toMatchObject({ kind: 'unavailable' });
  });

  it("ends a hung call at its deadline, or at the caller's", async () => {
    const never = [new Promise(() => {})];
    await expect((await replying(never, { deadlineMs: () => 20 })).ask()).rejects.toMatchObject({ kind: 'timeout' });
    await expect((await replying(never)).ask({}, AbortSignal.timeout(20))).rejects.toMatchObject({ kind: 'timeout' });
  });
});

describe('the cost', () => {
  const tokens = { input: 1000, output: 200, cacheWrite: 4000, cacheRead: 0 };
  const global = 'global.anthropic.claude-haiku-5-5';

  it.each([
    ['list prices', tokens, { modelId: global, cacheTtl: '5m' }, 0.0007],
    ['a tenth more in one geography', tokens, { modelId: DEFAULT_MODEL_ID, cacheTtl: '5m' }, 0.00077],
    ['twice the input price to cache for an hour', tokens, { modelId: global, cacheTtl: '1h' }, 0.001],
    ['five times for a long prompt', { ...tokens, input: 100_000 }, { modelId: global, cacheTtl: '5m' }, 0.053],
  ])('is %s', (_, counts, settings, usd) => {
    expect(costOf(counts, settings)).toBeCloseTo(usd, 9);
  });

  it('falls once the prefix is read from the cache', async () => {
    const { ask } = await replying([GOOD]);
    const [first, second] = [(await ask()).usage, (await ask({ text: 'another' })).usage];
    expect(second.cache_read_tokens).toBe(first.cache_write_tokens);
    expect(second.cost_usd).toBeLessThan(first.cost_usd / 2);
  });
});
