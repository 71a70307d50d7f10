import { ComparisonOperator, type IMetric, TreatMissingData } from 'aws-cdk-lib/aws-cloudwatch';
import type { MetricName } from '../../shared/aws/metrics.ts';
import { type AlarmSpec, math, type Signals } from './signals.ts';

const REPORT = "read the newest report in the bucket's benchmark/runs/ folder.";
const BRAKE = `stop booking with "freight-intake review on --env ENV", then ${REPORT}`;

/** These keep their state from one run to the next. */
function standing(metric: IMetric, evaluationPeriods = 1) {
  return { metric, threshold: 1, evaluationPeriods, treatMissingData: TreatMissingData.IGNORE };
}

/** The alarms on the prompt, its fingerprint and its benchmark. */
export function promptAlarms({ own, benchmark }: Signals): Record<string, AlarmSpec> {
  const found = (name: MetricName) => standing(own(name, 'Maximum'));
  const ends = { short: own('BenchmarkStoppedShort', 'Maximum'), crashed: benchmark.metricErrors() };
  return {
    'wrong booking': {
      ...found('BenchmarkWrongBookings'),
      means: 'A benchmark case is booked wrongly, on reruns too. Real mail like it sends a truck to the wrong place.',
      first: BRAKE,
    },
    'dropped order': {
      ...found('BenchmarkDroppedOrders'),
      means: 'A benchmark order is marked no_order, on reruns too. Real orders like it reach nobody.',
      first: `have a person read the mail marked no_order, then ${REPORT}`,
    },
    accuracy: {
      ...found('BenchmarkRegressions'),
      means: 'A case that the baseline passes now fails, on reruns too. Expect wrong fields or needless holds.',
      first: REPORT,
    },
    'benchmark schema violations': {
      ...found('BenchmarkSchemaViolations'),
      means: 'The model breaks the schema on a benchmark case, on a rerun too. Mail like it may be held.',
      first: REPORT,
    },
    'hash mismatch': {
      ...found('HashMismatch'),
      means: 'The prompt was changed without a new version, so results name a version that did not make them.',
      first: 'run "freight-intake prompt release", or undo the change, and deploy.',
    },
    'version reused': {
      ...found('VersionReused'),
      means: 'Two different prompts have run under one version, so figures by version cannot be trusted.',
      first: 'restore the lock file from history, run "freight-intake prompt release" and deploy.',
    },
    'extractor not benchmarked': {
      // A run in the middle of a deploy may see this. The run after the deploy has 45 minutes to take it back.
      ...standing(math('FILL(differs, REPEAT)', { differs: own('ExtractorNotBenchmarked', 'Minimum') }, 15), 4),
      means: 'Mail is read by another prompt or model than the benchmark measured, so its score says nothing.',
      first: 'run "npx cdk diff ENV", and deploy again.',
    },
    'benchmark did not run': {
      // Without FILL, CloudWatch would look back to an old run for days.
      metric: math('FILL(finished, 0)', { finished: own('BenchmarkFinished') }, 60),
      comparisonOperator: ComparisonOperator.LESS_THAN_THRESHOLD,
      threshold: 1,
      evaluationPeriods: 26,
      treatMissingData: TreatMissingData.BREACHING,
      means: 'No benchmark has run for 26 hours, so a model that has got worse would go unnoticed.',
      first: "read the benchmark function's log. In a new environment this ends with the first run.",
    },
    'benchmark did not finish': {
      ...standing(math('short + crashed', ends, 15)),
      means: 'The benchmark crashed or stopped short, so some cases were not checked.',
      first: "read why in the benchmark function's log: time, the spending cap, or failed calls.",
    },
  };
}
