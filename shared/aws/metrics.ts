import { type Fields, log } from './log.ts';

export const NAMESPACE = 'FreightIntake';
/** The only dimension. An alarm sees one exact combination, and each combination is billed. */
export const DIMENSION = 'Environment';

/** Every metric, with its unit. A metric is billed only for the hours in which it is sent. */
export const METRICS = {
  // The extractor. Each result counts once, as one of the first three.
  Booked: 'Count',
  Held: 'Count',
  NoOrder: 'Count',
  Rejected: 'Count',
  /** Results for which the model broke the schema, mended or not. */
  SchemaViolations: 'Count',
  /** The age of each delivery that is handed back. SQS's own figure skips messages that were received three times. */
  WaitingSeconds: 'Seconds',
  // Why a delivery was handed back, unless it was an outage.
  Throttled: 'Count',
  AccessDenied: 'Count',
  WrongModel: 'Count',
  Faults: 'Count',
  /** Bookings that a dispatcher marked as wrong. */
  MarkedWrong: 'Count',

  // Both functions. The extractor sends only ones; the benchmark's zero after a deploy ends the alarm.
  /** The prompt's hash is not the one that the lock file gives its version. */
  HashMismatch: 'Count',

  // The benchmark. It sends zeros too: its alarms keep their state until the next run.
  /** Cases that broke the schema again on a rerun. */
  BenchmarkSchemaViolations: 'Count',
  /** Confirmed by reruns, as are the next two. */
  BenchmarkWrongBookings: 'Count',
  BenchmarkDroppedOrders: 'Count',
  BenchmarkRegressions: 'Count',
  BenchmarkAccuracy: 'Percent',
  /** An earlier run had this version with another hash. */
  VersionReused: 'Count',
  /** The deployed extractor reports another prompt or model than this run measured. */
  ExtractorNotBenchmarked: 'Count',
  /** 1 when a run has been written, complete or not. */
  BenchmarkFinished: 'Count',
  BenchmarkStoppedShort: 'Count',
} as const;

export type MetricName = keyof typeof METRICS;
export type Metrics = Partial<Record<MetricName, number>>;

/** Logs one line that CloudWatch also reads as metrics (its embedded metric format). NaN is left out. */
export function emit(environment: string, event: string, metrics: Metrics, fields: Fields = {}): void {
  const values = Object.entries(metrics).filter(([, value]) => Number.isFinite(value));
  const declared = values.map(([name]) => ({ Name: name, Unit: METRICS[name as MetricName] }));
  log(event, {
    ...fields,
    ...Object.fromEntries(values),
    [DIMENSION]: environment,
    _aws: {
      Timestamp: Date.now(),
      CloudWatchMetrics: [{ Namespace: NAMESPACE, Dimensions: [[DIMENSION]], Metrics: declared }],
    },
  });
}
