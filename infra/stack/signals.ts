import { Duration } from 'aws-cdk-lib';
import { type AlarmProps, type IMetric, MathExpression, Metric } from 'aws-cdk-lib/aws-cloudwatch';
import type { IFunction } from 'aws-cdk-lib/aws-lambda';
import type { IQueue } from 'aws-cdk-lib/aws-sqs';
import { DIMENSION, type MetricName, NAMESPACE } from '../../shared/aws/metrics.ts';

export interface Watched {
  queue: IQueue;
  deadLetterQueue: IQueue;
  extractor: IFunction;
  benchmark: IFunction;
}

export interface Signals extends Watched {
  /** One of the functions' own metrics. */
  own(name: MetricName, statistic?: string): Metric;
}

/** An alarm, with what it means for the desk and what to do first. `ENV` stands for the environment's name. */
export type AlarmSpec = AlarmProps & { means: string; first: string };

export function signalsOf(environment: string, { queue, deadLetterQueue, extractor, benchmark }: Watched): Signals {
  const dimensionsMap = { [DIMENSION]: environment };
  const own: Signals['own'] = (metricName, statistic = 'Sum') =>
    new Metric({ namespace: NAMESPACE, metricName, dimensionsMap, statistic });
  return { queue, deadLetterQueue, extractor, benchmark, own };
}

export function math(expression: string, usingMetrics: Record<string, IMetric>, minutes: number): MathExpression {
  return new MathExpression({ expression, usingMetrics, period: Duration.minutes(minutes) });
}
