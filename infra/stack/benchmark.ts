import { Duration, Stack } from 'aws-cdk-lib';
import { Rule, Schedule } from 'aws-cdk-lib/aws-events';
import { LambdaFunction } from 'aws-cdk-lib/aws-events-targets';
import type { IFunction } from 'aws-cdk-lib/aws-lambda';
import { Construct } from 'constructs';
import { BENCHMARK_FOLDERS } from '../../shared/benchmark/keys.ts';
import { FOLDERS } from '../../shared/pipeline/keys.ts';
import { capacityOf } from './capacity.ts';
import { type Common, modelFunction } from './function.ts';
import { allow, allowBucket } from './grants.ts';
import type { Storage } from './storage.ts';

export function benchmark(parent: Construct, storage: Storage, extractor: IFunction, common: Common): IFunction {
  const scope = new Construct(parent, 'Benchmark');
  const { tokensPerMinute, benchmarkUsd } = common.settings;
  const lambda = modelFunction(scope, 'benchmark', common, {
    description: 'Scores the labelled cases, daily and after each deploy',
    memorySize: 1024,
    timeout: Duration.minutes(15),
    // A repeated run would spend its cap again.
    retryAttempts: 0,
    environment: {
      EXTRACTOR_FUNCTION: extractor.functionName,
      BENCHMARK_MAX_USD: String(benchmarkUsd),
      BENCHMARK_TOKENS_PER_MINUTE: String(capacityOf(tokensPerMinute).benchmarkTokensPerMinute),
    },
  });
  allowBucket(lambda, storage, { read: [FOLDERS.benchmark], write: [BENCHMARK_FOLDERS.runs] });
  allow(lambda, { actions: ['lambda:InvokeFunction'], resources: [extractor.functionArn] });

  const targets = [new LambdaFunction(lambda)];
  new Rule(scope, 'Daily', { schedule: Schedule.cron({ hour: '3', minute: '10' }), targets });
  // CloudFormation says this only when both functions are in place, and a failed run cannot roll the deploy back.
  new Rule(scope, 'Deployed', {
    eventPattern: {
      source: ['aws.cloudformation'],
      detailType: ['CloudFormation Stack Status Change'],
      detail: {
        'stack-id': [Stack.of(scope).stackId],
        'status-details': { status: ['CREATE_COMPLETE', 'UPDATE_COMPLETE', 'UPDATE_ROLLBACK_COMPLETE'] },
      },
    },
    targets,
  });
  return lambda;
}
