export const BENCHMARK_DEFAULTS = { maxUsd: 2, tokensPerMinute: 200_000 };

/** What the stack tells the benchmark, beyond what `readSettings` reads for both functions. */
export interface BenchmarkSettings {
  /** `BENCHMARK_MAX_USD`: what one run may spend, reruns included. */
  maxUsd: number;
  /** `BENCHMARK_TOKENS_PER_MINUTE`: its share of the model's quota. */
  tokensPerMinute: number;
  /** `BENCHMARK_CASES`: the folder of the bundled cases. By default it is `cases`, at the top of the bundle. */
  casesFolder: string;
  /** `EXTRACTOR_FUNCTION`: the function that it invokes with `{ "describe": true }`. */
  extractor?: string;
}

export function readBenchmarkSettings(env: Record<string, string | undefined>): BenchmarkSettings {
  const positive = (name: string, otherwise: number): number => {
    const value = Number(env[name] ?? otherwise);
    if (!(value > 0)) throw new Error(`${name} must be a number above 0.`);
    return value;
  };
  return {
    maxUsd: positive('BENCHMARK_MAX_USD', BENCHMARK_DEFAULTS.maxUsd),
    tokensPerMinute: positive('BENCHMARK_TOKENS_PER_MINUTE', BENCHMARK_DEFAULTS.tokensPerMinute),
    casesFolder: env.BENCHMARK_CASES ?? `${env.LAMBDA_TASK_ROOT ?? '.'}/cases`,
    extractor: env.EXTRACTOR_FUNCTION,
  };
}
