/** The stack of an environment, as CloudFormation names it. */
export const stackNameOf = (environment: string): string => `freight-intake-${environment}`;

/** The key of each stack output, by what it holds. The chores find an environment through these. */
export const OUTPUTS = {
  bucket: 'Bucket',
  queueUrl: 'QueueUrl',
  deadLetterQueueUrl: 'DeadLetterQueueUrl',
  topicArn: 'AlarmTopicArn',
  extractor: 'ExtractorFunction',
  benchmark: 'BenchmarkFunction',
  /** The extractor's variables as a JSON object. `readSettings` gives its model, desk and places from them. */
  variables: 'Variables',
} as const;

export type Outputs = Record<keyof typeof OUTPUTS, string>;

/** Every alarm of an environment has a name that starts so. */
export const alarmPrefixOf = (environment: string): string => `${stackNameOf(environment)}: `;
