import type { Run } from './run-file.ts';
import { type Summary, summarise } from './summary.ts';

/** As much of a run as its place in a trend needs. */
export type Point = Pick<Run, 'run_at' | 'prompt_version' | 'prompt_sha' | 'model_id' | 'cases_sha'> &
  Pick<Summary, 'cases' | 'wrong_bookings' | 'dropped_orders' | 'schema_violations' | 'booked_right' | 'fields'> & {
    without_result: number;
  };

export function pointOf(run: Run): Point {
  const { run_at, prompt_version, prompt_sha, model_id, cases_sha } = run;
  const { cases, wrong_bookings, dropped_orders, schema_violations, booked_right, fields, ...rest } = summarise(run);
  const figures = { cases, wrong_bookings, dropped_orders, schema_violations, booked_right, fields };
  const without_result = rest.failed_calls + rest.not_run;
  return { run_at, prompt_version, prompt_sha, model_id, cases_sha, ...figures, without_result };
}
