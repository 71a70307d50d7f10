import type { Store } from '../pipeline/store.ts';
import { benchmarkPage } from '../reports/benchmark.ts';
import { Baseline } from './baseline.ts';
import { BENCHMARK_FOLDERS } from './keys.ts';
import { BadInput, parseFile } from './parse.ts';
import { parseRun, type Run } from './run-file.ts';
import { type Point, pointOf } from './trend.ts';

const TREND_RUNS = 60;

/** A folder of runs, each beside its report: in the bucket, or on a disk. */
export interface Archive {
  store: Store;
  folder: string;
}

const stampOf = (time: string): string => time.replaceAll(/[-:]/g, '');

/** Names sort by time, and tell which hash each version had without a run being opened. */
const nameOf = (run: Run): string => `${stampOf(run.run_at)}_${run.prompt_version}_${run.prompt_sha}`;
const RUN_KEY = /\d{8}T[\d.]+Z_(?<version>.+)_(?<sha>[0-9a-f]+)\.json$/;

const runKeys = async ({ store, folder }: Archive): Promise<string[]> =>
  (await store.list(folder)).filter((key) => RUN_KEY.test(key));

export async function saveRun(run: Run, { store, folder }: Archive): Promise<string> {
  const key = `${folder}${nameOf(run)}.json`;
  await store.putIfAbsent(key, `${JSON.stringify(run)}\n`);
  return key;
}

/** The latest runs, newest first. One that cannot be opened must not cost a new run its report. */
export async function* latestRuns(archive: Archive): AsyncGenerator<Run> {
  for (const key of (await runKeys(archive)).slice(-TREND_RUNS).reverse()) {
    try {
      yield parseRun(key, (await archive.store.get(key)) ?? '');
    } catch (error) {
      if (!(error instanceof BadInput)) throw error;
    }
  }
}

/** Writes the run's page, with the trend up to it. */
export async function saveReport(run: Run, archive: Archive): Promise<{ key: string; page: string }> {
  const trend: Point[] = [pointOf(run)];
  for await (const other of latestRuns(archive)) if (other.run_at < run.run_at) trend.unshift(pointOf(other));
  const report = { key: `${archive.folder}${nameOf(run)}.html`, page: benchmarkPage(run, trend) };
  await archive.store.putIfAbsent(report.key, report.page);
  return report;
}

/** The hash with which a version was first benchmarked. */
export async function firstShaOf(version: string, archive: Archive): Promise<string | undefined> {
  const names = (await runKeys(archive)).map((key) => RUN_KEY.exec(key)?.groups);
  return names.find((name) => name?.version === version)?.sha;
}

export const parseBaseline = (name: string, text: string): Baseline =>
  parseFile(Baseline, text, `${name} is not a baseline that this release can read`);

export async function pinnedBaseline(store: Store): Promise<Baseline | undefined> {
  const key = (await store.list(BENCHMARK_FOLDERS.baselines)).findLast((name) => name.endsWith('Z.json'));
  return key === undefined ? undefined : parseBaseline(key, (await store.get(key)) ?? '');
}

export async function pinBaseline(baseline: Baseline, store: Store): Promise<string> {
  const key = `${BENCHMARK_FOLDERS.baselines}${stampOf(baseline.pinned_at)}.json`;
  await store.putIfAbsent(key, `${JSON.stringify(baseline)}\n`);
  return key;
}
