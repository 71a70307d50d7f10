import type { Fields } from '../../shared/aws/log.ts';
import type { Metrics } from '../../shared/aws/metrics.ts';
import type { Lapse, Run } from '../../shared/benchmark/run-file.ts';
import { summarise } from '../../shared/benchmark/summary.ts';

/** What a run tells the alarms and the log. `unreadCases` counts the desk's files that are not cases. */
export function metricsOf(run: Run, unreadCases: number): { metrics: Metrics; fields: Fields } {
  const { booked_right, cases, failed_calls, not_run, spending } = summarise(run);
  const undecided = run.cases.filter(({ reruns }) => reruns?.some(({ score }) => !score)).length;
  const isComplete = failed_calls + not_run + undecided + unreadCases === 0;

  /** A zero clears an alarm, so only a run that has checked every case may send one. */
  function confirmed(lapse: Lapse): number {
    const count = run.cases.filter((item) => item.confirmed?.includes(lapse)).length;
    return count > 0 || failed_calls + not_run + undecided === 0 ? count : Number.NaN;
  }

  const { prompt_version, prompt_sha, model_id, stopped_short, baseline } = run;
  return {
    metrics: {
      BenchmarkWrongBookings: confirmed('wrong_booking'),
      BenchmarkDroppedOrders: confirmed('dropped_order'),
      BenchmarkRegressions: confirmed('failed'),
      BenchmarkSchemaViolations: confirmed('schema_violation'),
      BenchmarkAccuracy: (booked_right.count / booked_right.n) * 100,
      BenchmarkFinished: 1,
      BenchmarkStoppedShort: isComplete ? 0 : 1,
    },
    fields: {
      ...{ prompt_version, prompt_sha, model_id, stopped_short, baseline, cases, failed_calls, not_run, undecided },
      unread_cases: unreadCases,
      cost_usd: spending?.cost_usd,
    },
  };
}
