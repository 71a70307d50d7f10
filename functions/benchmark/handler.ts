import type { Context } from 'aws-lambda';
import { errorFields, log } from '../../shared/aws/log.ts';
import { emit } from '../../shared/aws/metrics.ts';
import { firstShaOf, pinnedBaseline, saveReport, saveRun } from '../../shared/benchmark/archive.ts';
import { withinLimits } from '../../shared/benchmark/budget.ts';
import { type Case, loadCases, withDeskCases } from '../../shared/benchmark/cases.ts';
import { BENCHMARK_FOLDERS } from '../../shared/benchmark/keys.ts';
import { runBenchmark } from '../../shared/benchmark/run.ts';
import type { Run } from '../../shared/benchmark/run-file.ts';
import { sha } from '../../shared/pipeline/hash.ts';
import { metricsOf } from './metrics.ts';
import type { BenchmarkServices } from './services.ts';

const WIDTH = 4;
/** The share of the function's time that the cases may take. The rest is for writing the run and its report. */
const CASES_SHARE = 0.9;

export type Handler = (event: unknown, context: Pick<Context, 'getRemainingTimeInMillis'>) => Promise<{ run: string }>;

/** Each day has an order of its own, so runs that stop short do not always miss the same cases. */
function shuffled(cases: Case[], now: Date): Case[] {
  const rank = (item: Case): string => sha(now.toISOString().slice(0, 10) + item.sha);
  return cases.toSorted((a, b) => rank(a).localeCompare(rank(b)));
}

export function createHandler(services: BenchmarkServices): Handler {
  const { pipeline, bucket, desk, environment, settings, describeExtractor } = services;
  const archive = { store: bucket, folder: BENCHMARK_FOLDERS.runs };

  async function measure(signal: AbortSignal): Promise<{ run: Run; unreadCases: number }> {
    const { cases, warnings } = await withDeskCases(await loadCases([settings.casesFolder]), bucket, desk);
    const { model, stopped } = withinLimits(pipeline.model, { ...settings, signal });
    const baseline = await pinnedBaseline(bucket);
    const options = { services: { ...pipeline, model }, width: WIDTH, reruns: true, baseline, stopped };
    const run = await runBenchmark(shuffled(cases, pipeline.now()), options);
    return { run: { ...run, warnings: [...run.warnings, ...warnings] }, unreadCases: warnings.length };
  }

  /** An extractor that cannot say what it runs is not known to run what was measured. */
  async function extractorWarning(run: Run): Promise<string | undefined> {
    try {
      const { prompt_sha, model_id } = (await describeExtractor?.()) ?? run;
      if (prompt_sha === run.prompt_sha && model_id === run.model_id) return undefined;
      return `The deployed extractor runs prompt ${prompt_sha} on ${model_id}, which is not what this run measured.`;
    } catch (error) {
      log('extractor_not_described', errorFields(error));
      return 'The deployed extractor did not say which prompt and model it runs.';
    }
  }

  return async (_event, context) => {
    const { run, unreadCases } = await measure(
      AbortSignal.timeout(Math.floor(context.getRemainingTimeInMillis() * CASES_SHARE)),
    );
    const firstSha = (await firstShaOf(run.prompt_version, archive)) ?? run.prompt_sha;
    const reused =
      firstSha === run.prompt_sha ? undefined : `Version ${run.prompt_version} first ran with hash ${firstSha}.`;
    const differs = await extractorWarning(run);
    run.warnings.push(...[reused, differs].flatMap((warning) => warning ?? []));

    const key = await saveRun(run, archive);
    const { metrics, fields } = metricsOf(run, unreadCases);
    const drift = {
      HashMismatch: pipeline.prompt.warning ? 1 : 0,
      VersionReused: reused ? 1 : 0,
      ExtractorNotBenchmarked: differs ? 1 : 0,
    };
    emit(environment, 'benchmarked', { ...metrics, ...drift }, { ...fields, key });
    await saveReport(run, archive);
    return { run: key };
  };
}
