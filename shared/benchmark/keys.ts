import { FOLDERS } from '../pipeline/keys.ts';

/** The benchmark reads and writes nothing else in the bucket. Cases and baselines must never expire. */
export const BENCHMARK_FOLDERS = {
  /** The desk's own cases. */
  cases: `${FOLDERS.benchmark}cases/`,
  /** Each run, and its report. The function writes only here. */
  runs: `${FOLDERS.benchmark}runs/`,
  /** The newest one is in force. */
  baselines: `${FOLDERS.benchmark}baselines/`,
} as const;
