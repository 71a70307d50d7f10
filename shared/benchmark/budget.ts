import { setTimeout as sleep } from 'node:timers/promises';
import type { Model, Usage } from '../pipeline/model.ts';
import { around } from './play.ts';

/** Thrown in place of a call for which the run has no time or money left. */
export class StoppedShort extends Error {
  override name = 'StoppedShort';
}

export interface Limits {
  /** Aborts when the time is up. */
  signal: AbortSignal;
  maxUsd: number;
  tokensPerMinute: number;
}

export interface Budget {
  model: Model;
  /** Why a call was refused, if one was. */
  stopped(): string | undefined;
}

/** Bedrock counts an output token up to ten times against the quota, and a cache read not at all. */
const quotaTokens = (usage: Usage): number => usage.input_tokens + usage.cache_write_tokens + 10 * usage.output_tokens;

/** So that a model without a known price is capped too, it is taken to cost $5 for a million input tokens. */
const assumedUsd = (usage: Usage): number =>
  (usage.input_tokens + 2 * usage.cache_write_tokens + usage.cache_read_tokens / 10 + 5 * usage.output_tokens) * 5e-6;

/** The model, kept to the limits. The calls that are under way when the cap is reached still end, and are paid. */
export function withinLimits(model: Model, { signal, maxUsd, tokensPerMinute }: Limits): Budget {
  let spentUsd = 0;
  let paidOffAt = Date.now();
  let stopped: string | undefined;

  function stop(why: string): never {
    stopped ??= why;
    throw new StoppedShort(why);
  }

  const limited = around(model, async (_, ask) => {
    try {
      while (Date.now() < paidOffAt) await sleep(paidOffAt - Date.now(), undefined, { signal });
      signal.throwIfAborted();
      if (spentUsd >= maxUsd) stop(`It reached its spending cap of $${maxUsd}.`);
      const startedAt = Date.now();
      const reading = await ask(signal);
      spentUsd += reading.usage.cost_usd ?? assumedUsd(reading.usage);
      paidOffAt = Math.max(paidOffAt, startedAt) + (quotaTokens(reading.usage) / tokensPerMinute) * 60_000;
      return reading;
    } catch (error) {
      if (signal.aborted) stop(`It reached its time limit, at a pace of at most ${tokensPerMinute} tokens a minute.`);
      throw error;
    }
  });
  return { model: limited, stopped: () => stopped };
}
