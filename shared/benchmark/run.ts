import pMap from 'p-map';
import { sha } from '../pipeline/hash.ts';
import { promptOutline } from '../pipeline/outline.ts';
import type { Services } from '../pipeline/services.ts';
import { attempt } from './attempt.ts';
import type { Baseline } from './baseline.ts';
import type { Case } from './cases.ts';
import { confirm } from './regression.ts';
import type { Attempt, CaseRun, Run } from './run-file.ts';

const MAX_FAILED_CALLS = 20;

export interface RunOptions {
  services: Services;
  /** How many cases are played at once. */
  width: number;
  /** Whether to rerun what looks like a regression: against the baseline, or with none every harm. */
  reruns?: boolean;
  baseline?: Baseline;
  explain?(error: unknown): string;
  /** Why no further case should be started, once that is so. */
  stopped?(): string | undefined;
  onProgress?(done: number): void;
}

export async function runBenchmark(cases: Case[], options: RunOptions): Promise<Run> {
  const { services, width, baseline, explain = (error) => (error as Error).message, onProgress } = options;
  const { prompt, model, buildSha } = services;
  const runAt = services.now().toISOString();
  let [done, failedInARow, isDown] = [0, 0, false];
  const stopped = () => options.stopped?.() ?? (isDown ? `${MAX_FAILED_CALLS} calls in a row failed.` : undefined);

  async function once(item: Case): Promise<Attempt> {
    if (stopped()) return { calls: [] };
    const played = await attempt(item, services, explain);
    failedInARow = played.error === undefined ? 0 : failedInARow + 1;
    // A missing recorded answer says nothing about the next one.
    isDown ||= failedInARow >= MAX_FAILED_CALLS && !model.id.startsWith('recorded:');
    return played;
  }

  async function runCase(item: Case): Promise<CaseRun> {
    const { id, sha, tags = [], why, expected } = item;
    const first = await once(item);
    const confirmation = options.reruns ? await confirm(first, baseline?.cases[sha], () => once(item)) : {};
    onProgress?.(++done);
    return { id, sha, tags, why, expected_action: expected.action, ...first, ...confirmation };
  }

  // One case goes ahead and fills the cache. Calls made side by side on a cold cache would each pay for writing it.
  const played = [
    ...(await pMap(cases.slice(0, 1), runCase)),
    ...(await pMap(cases.slice(1), runCase, { concurrency: width })),
  ];
  return {
    format: 1,
    run_at: runAt,
    prompt_version: prompt.version,
    prompt_sha: prompt.sha,
    build_sha: buildSha,
    model_id: model.id,
    cases_sha: sha(JSON.stringify(cases.map((item) => item.sha).sort())),
    warnings: prompt.warning ? [prompt.warning] : [],
    stopped_short: stopped(),
    baseline: baseline?.pinned_at,
    outline: promptOutline(prompt),
    cases: played.sort((a, b) => (a.id < b.id ? -1 : 1)),
  };
}
