import { evaluate } from './metric-math.ts';

const STATISTICS = {
  Sum: (values) => values.reduce((sum, value) => sum + value),
  Maximum: (values) => Math.max(...values),
  Minimum: (values) => Math.min(...values),
};
const BREACHES = {
  GreaterThanOrEqualToThreshold: (value, threshold) => value >= threshold,
  LessThanThreshold: (value, threshold) => value < threshold,
};

const nameOf = ({ Namespace, MetricName, Dimensions }) =>
  JSON.stringify([Namespace, MetricName, Dimensions.map(({ Name, Value }) => [Name, Value])]);

/** One value of a metric that AWS itself sends. The dimension's value is written as in the template. */
export function point(Namespace, MetricName, [Name, Value], time, value) {
  return { metric: nameOf({ Namespace, MetricName, Dimensions: [{ Name, Value }] }), time, value };
}

/** What CloudWatch takes from log lines in its embedded metric format. */
export function pointsIn(logs) {
  return logs.flatMap((line) =>
    (line._aws?.CloudWatchMetrics ?? []).flatMap(({ Namespace, Dimensions, Metrics }) =>
      Metrics.flatMap(({ Name }) =>
        Dimensions.map((names) => ({
          metric: nameOf({ Namespace, MetricName: Name, Dimensions: names.map((n) => ({ Name: n, Value: line[n] })) }),
          time: line._aws.Timestamp,
          value: line[Name],
        })),
      ),
    ),
  );
}

/** The alarm's values for its periods up to `now`. */
function valuesOf(alarm, points, now) {
  const queries = alarm.Metrics ?? [{ MetricStat: { Metric: alarm, Period: alarm.Period, Stat: alarm.Statistic } }];
  const period = queries.find(({ MetricStat }) => MetricStat).MetricStat.Period * 1000;
  const times = Array.from({ length: alarm.EvaluationPeriods }, (_, i) => now - (alarm.EvaluationPeriods - i) * period);

  function seriesOf({ Expression, MetricStat }) {
    if (Expression) return evaluate(Expression, (id) => seriesOf(queries.find(({ Id }) => Id === id)), times);
    const name = nameOf(MetricStat.Metric);
    const own = points.filter(({ metric }) => metric === name);
    return times.map((start) => {
      const values = own.filter(({ time }) => time >= start && time < start + period).map(({ value }) => value);
      return values.length > 0 ? STATISTICS[MetricStat.Stat](values) : undefined;
    });
  }
  return seriesOf(queries.find(({ ReturnData }) => ReturnData !== false));
}

/** Evaluates a synthesized alarm every five minutes, and gives each moment at which it was on. */
export function whenOn(alarm, points, from, to) {
  const moments = [];
  let isOn = false;
  for (let now = from; now <= to; now += 300_000) {
    const values = valuesOf(alarm, points, now);
    const breaching = values.filter((value) =>
      value === undefined
        ? alarm.TreatMissingData === 'breaching'
        : BREACHES[alarm.ComparisonOperator](value, alarm.Threshold),
    );
    if (breaching.length >= (alarm.DatapointsToAlarm ?? alarm.EvaluationPeriods)) isOn = true;
    else if (alarm.TreatMissingData !== 'ignore') isOn = false;
    else if (breaching.length < values.filter((value) => value !== undefined).length) isOn = false;
    if (isOn) moments.push(now);
  }
  return moments;
}
