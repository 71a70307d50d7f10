import type { ConverseRequest } from '@aws-sdk/client-bedrock-runtime';
import { traitsOf } from '../../shared/aws/models.ts';
import { nameFor } from '../../shared/pipeline/hash.ts';

const BYTES_PER_TOKEN = 3.5;
export const TOKENS_PER_PICTURE = 1600;
const LIFETIME_MS = { '5m': 300_000, '1h': 3_600_000 };

/** An estimate: Bedrock's tokenizers are not public. */
export const tokensIn = (text: string): number => Math.ceil(Buffer.byteLength(text) / BYTES_PER_TOKEN);

export interface InputCounts {
  inputTokens: number;
  cacheReadInputTokens: number;
  cacheWriteInputTokens: number;
}

/** Counts a request's input as Bedrock would. `answered` makes its prefix readable by the calls that start later. */
export type PromptCache = (modelId: string, request: ConverseRequest) => { counts: InputCounts; answered(): void };

/** Bedrock's rules for a cache point at the end of the system text. */
export function promptCache(now: () => number = Date.now): PromptCache {
  const expiries = new Map<string, number>();
  return (modelId, { toolConfig, system = [], messages = [] }) => {
    const prefix = JSON.stringify(toolConfig?.tools ?? []) + system.map(({ text = '' }) => text).join('');
    const blocks = messages.flatMap(({ content = [] }) => content);
    const prefixTokens = tokensIn(prefix);
    const turnTokens = blocks
      .map((block) =>
        block.image || block.document ? TOKENS_PER_PICTURE : tokensIn(block.text ?? JSON.stringify(block)),
      )
      .reduce((sum, tokens) => sum + tokens, 0);

    const point = system.at(-1)?.cachePoint;
    const cached = point && prefixTokens >= traitsOf(modelId).cacheMinimum ? prefixTokens : 0;
    const citations = blocks.some((block) => block.document?.citations?.enabled);
    const key = nameFor(modelId, prefix, citations);
    const isHit = (expiries.get(key) ?? 0) > now();
    return {
      counts: {
        inputTokens: prefixTokens + turnTokens - cached,
        cacheReadInputTokens: isHit ? cached : 0,
        cacheWriteInputTokens: isHit ? 0 : cached,
      },
      answered() {
        if (cached > 0) expiries.set(key, now() + LIFETIME_MS[point?.ttl ?? '5m']);
      },
    };
  };
}
