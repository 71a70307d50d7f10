import { Duration } from 'aws-cdk-lib';
import {
  AlarmStatusWidget,
  AlarmStatusWidgetSortBy,
  Dashboard,
  GraphWidget,
  type IAlarm,
  type IMetric,
  LogQueryWidget,
} from 'aws-cdk-lib/aws-cloudwatch';
import type { Function as Lambda } from 'aws-cdk-lib/aws-lambda';
import type { Construct } from 'constructs';
import { stackNameOf } from './outputs.ts';
import type { Signals } from './signals.ts';

/** Is it working, and since which prompt is it not? Figures by prompt come from the logs, and so cost no metrics. */
export function dashboard(scope: Construct, environment: string, signals: Signals, alarms: IAlarm[]): void {
  const { own, queue, deadLetterQueue } = signals;
  const graph = (title: string, left: IMetric[], right: IMetric[] = []) =>
    new GraphWidget({ title, left, right, width: 8, period: Duration.hours(1) });
  const table = (title: string, source: 'extractor' | 'benchmark', queryLines: string[]) =>
    new LogQueryWidget({
      title,
      logGroupNames: [(signals[source] as Lambda).logGroup.logGroupName],
      queryLines,
      width: 24,
    });

  const widgets = [
    new AlarmStatusWidget({
      title: 'Is it working?',
      alarms,
      sortBy: AlarmStatusWidgetSortBy.STATE_UPDATED_TIMESTAMP,
      width: 24,
      height: 5,
    }),
    graph('Results', [own('Booked'), own('Held'), own('NoOrder'), own('Rejected'), own('MarkedWrong')]),
    graph(
      'Waiting: messages (left), seconds (right)',
      [
        queue.metricApproximateNumberOfMessagesVisible({ label: 'Queued' }),
        deadLetterQueue.metricApproximateNumberOfMessagesVisible({ label: 'Dead letters' }),
      ],
      [queue.metricApproximateAgeOfOldestMessage({ label: 'Oldest' }), own('WaitingSeconds', 'Maximum')],
    ),
    graph(
      'Benchmark: accuracy (left), failures (right)',
      [own('BenchmarkAccuracy', 'Minimum')],
      [own('BenchmarkWrongBookings'), own('BenchmarkDroppedOrders'), own('BenchmarkRegressions')],
    ),
    table('Since which prompt? Mail', 'extractor', [
      'filter event in ["decided", "marked_wrong"]',
      'stats min(@timestamp) as since, count(action) as results, ' +
        '100 * sum(Booked) / count(action) as percent_booked, 100 * sum(Held) / count(action) as percent_held, ' +
        'sum(MarkedWrong) as marked_wrong, sum(SchemaViolations) as violations, sum(cost_usd) as usd, ' +
        'avg(cache_read_tokens) as cached_tokens by prompt_sha',
      'sort since desc',
    ]),
    table('Since which prompt? Benchmark runs', 'benchmark', [
      'filter ispresent(BenchmarkFinished)',
      'sort @timestamp desc',
      'display @timestamp, prompt_version, prompt_sha, model_id, BenchmarkAccuracy, BenchmarkWrongBookings, ' +
        'BenchmarkDroppedOrders, BenchmarkRegressions, BenchmarkStoppedShort',
    ]),
    table('Why mail waits', 'extractor', [
      'filter event = "handed_back"',
      'stats count_distinct(message_id) as messages, max(@timestamp) as last_seen by error, hint',
      'sort last_seen desc',
    ]),
  ];
  new Dashboard(scope, 'Dashboard', {
    // A dashboard's name is the account's, whatever the Region.
    dashboardName: `${stackNameOf(environment)}-${queue.env.region}`,
    defaultInterval: Duration.days(7),
    widgets: [widgets],
  });
}
