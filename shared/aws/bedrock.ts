import type { BedrockRuntimeClientConfig, ConverseCommandOutput } from '@aws-sdk/client-bedrock-runtime';
import type { Model, Question, Reading, Usage } from '../pipeline/model.ts';
import type { Converse } from './bedrock-client.ts';
import { failureOf, faultOf, type SdkError } from './bedrock-faults.ts';
import { rawAnswer, verdictOn, whyUnusable } from './converse-reply.ts';
import { type ConverseBody, converseBody, metadataFor, onTheWire, withRepair } from './converse-request.ts';
import { costOf, type ModelSettings, traitsOf } from './models.ts';

export interface BedrockOptions extends ModelSettings {
  /** Without it, the SDK finds Bedrock, or `AWS_ENDPOINT_URL`. */
  endpoint?: string;
  /** Region, credentials and the like, where they are not to come from the environment. */
  client?: BedrockRuntimeClientConfig;
  /** How long one call may take. */
  deadlineMs?: (maxTokens: number) => number;
}

const bedrockDeadlineMs = (maxTokens: number): number => 20_000 + 10 * maxTokens;

export function bedrockModel(options: BedrockOptions): Model {
  const { modelId, endpoint, client, deadlineMs = bedrockDeadlineMs } = options;
  let connection: Promise<Converse> | undefined;

  async function send(body: ConverseBody, usage: Usage, signal?: AbortSignal): Promise<ConverseCommandOutput> {
    connection ??= import('./bedrock-client.ts').then(({ connect }) => connect({ ...client, endpoint }));
    const converse = await connection;
    const deadline = new AbortController();
    const end = () => deadline.abort();
    const timer = setTimeout(end, signal?.aborted ? 0 : deadlineMs(body.inferenceConfig.maxTokens));
    signal?.addEventListener('abort', end);
    const start = performance.now();
    try {
      usage.attempts += 1;
      const reply = await converse({ modelId, ...body }, deadline.signal);
      // An empty body parses too, and is no fault of the message's.
      if (!reply.stopReason) throw new Error('The reply is incomplete.');
      record(reply, usage, options);
      return reply;
    } finally {
      usage.latency_ms += Math.round(performance.now() - start);
      clearTimeout(timer);
      signal?.removeEventListener('abort', end);
    }
  }

  async function ask<T>(question: Question<T>, signal?: AbortSignal): Promise<Reading<T>> {
    const first = converseBody(question, options);
    const requestMetadata = metadataFor(question.messageId, first);
    const usage = noUsage(requestMetadata.request_sha);
    try {
      return await converseUntilValid(question, { ...first, requestMetadata }, usage, (body) =>
        // The SDK does not retry this error, which some models raise for a broken tool call.
        send(body, usage, signal).catch((error: Error) =>
          error.name === 'ModelErrorException' ? send(body, usage, signal) : Promise.reject(error),
        ),
      );
    } catch (error) {
      const failure = failureOf(error as SdkError, {
        hasPictures: question.pictures.length > 0,
        isRepair: usage.schema_violations > 0,
      });
      if (!failure) throw faultOf(error as SdkError);
      return { usage, failure };
    }
  }

  function request(question: Question<unknown>): { request: unknown; request_sha: string } {
    const body = converseBody(question, options);
    const requestMetadata = metadataFor(question.messageId, body);
    return { request: onTheWire({ ...body, requestMetadata }), request_sha: requestMetadata.request_sha };
  }

  return { id: modelId, sees: traitsOf(modelId).maxImages > 0, request, ask };
}

/** Asks, and after an answer that breaks the schema asks once more. */
async function converseUntilValid<T>(
  { tool }: Question<T>,
  first: ConverseBody,
  usage: Usage,
  send: (body: ConverseBody) => Promise<ConverseCommandOutput>,
): Promise<Reading<T>> {
  const failed = (message: string): Reading<T> => ({ usage, failure: { code: 'extraction_failed', message } });
  let body = first;
  for (let turn = 0; turn < 2; turn++) {
    const reply = await send(body);
    const unusable = whyUnusable(reply.stopReason);
    if (unusable) return failed(unusable);
    const content = reply.output?.message?.content ?? [];
    const verdict = verdictOn(content, tool);
    if ('problems' in verdict || verdict.mended) usage.schema_violations += 1;
    if ('answer' in verdict) return { usage, answer: verdict.answer };
    body = { ...first, messages: withRepair(first.messages, content, verdict.problems) };
  }
  return failed("The model's answer broke the schema, and so did its repair.");
}

function noUsage(requestSha: string): Usage {
  return {
    request_sha: requestSha,
    attempts: 0,
    schema_violations: 0,
    input_tokens: 0,
    output_tokens: 0,
    cache_read_tokens: 0,
    cache_write_tokens: 0,
    latency_ms: 0,
  };
}

/** Counts add up over the calls for one question; the rest describes the last call. */
function record(reply: ConverseCommandOutput, usage: Usage, settings: ModelSettings): void {
  const tokens = {
    input: reply.usage?.inputTokens ?? 0,
    output: reply.usage?.outputTokens ?? 0,
    cacheRead: reply.usage?.cacheReadInputTokens ?? 0,
    cacheWrite: reply.usage?.cacheWriteInputTokens ?? 0,
  };
  usage.request_id = reply.$metadata.requestId;
  usage.stop_reason = reply.stopReason;
  usage.raw_answer = rawAnswer(reply.output?.message?.content ?? []);
  usage.input_tokens += tokens.input;
  usage.output_tokens += tokens.output;
  usage.cache_read_tokens += tokens.cacheRead;
  usage.cache_write_tokens += tokens.cacheWrite;
  const cost = costOf(tokens, settings);
  if (cost !== undefined) usage.cost_usd = Number(((usage.cost_usd ?? 0) + cost).toFixed(9));
}
