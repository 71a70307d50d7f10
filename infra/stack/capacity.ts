/** Assumed, not measured on Bedrock: the time of a usual call, and what it takes from the quota. */
export const CALL = { seconds: 3, tokens: 2500 };

const BENCHMARK_SHARE = 0.2;
const QUOTA_FOR_A_CALL_IN_FLIGHT = (CALL.tokens * 60) / CALL.seconds / (1 - BENCHMARK_SHARE);

/** What Lambda allows an SQS event source. */
const CONCURRENCY = { least: 2, most: 1000 };
const LARGEST_BATCH = 10;

export const LEAST_TOKENS_PER_MINUTE = CONCURRENCY.least * QUOTA_FOR_A_CALL_IN_FLIGHT;

export interface Capacity {
  batchSize: number;
  maxConcurrency: number;
  benchmarkTokensPerMinute: number;
}

/** Batches fill first: a function that waits for ten answers costs as much as one that waits for one. */
export function capacityOf(tokensPerMinute: number): Capacity {
  const inFlight = Math.floor(tokensPerMinute / QUOTA_FOR_A_CALL_IN_FLIGHT);
  const batchSize = Math.min(LARGEST_BATCH, Math.floor(inFlight / CONCURRENCY.least));
  return {
    batchSize,
    maxConcurrency: Math.min(CONCURRENCY.most, Math.floor(inFlight / batchSize)),
    benchmarkTokensPerMinute: Math.floor(tokensPerMinute * BENCHMARK_SHARE),
  };
}
