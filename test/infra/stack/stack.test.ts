import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { JSON_SCHEMAS } from '../../../infra/stack/json-schemas.ts';
import { OUTPUTS } from '../../../infra/stack/outputs.ts';
import { Result } from '../../../shared/domain/result.ts';
import { resultKey } from '../../../shared/pipeline/keys.ts';
import { synthesized } from '../../support/synth.ts';

const { folder, template, all, one, bundleOf } = await synthesized();
const prod = await synthesized('prod');
const statementsOf = (name) => one('IAM::Policy', name).PolicyDocument.Statement;

/** The folders of the bucket in which a function may do this. */
function foldersFor(name, action) {
  const allowing = statementsOf(name).filter(({ Action }) => [Action].flat().includes(action));
  return allowing.flatMap(({ Resource }) => Resource).map((arn) => arn['Fn::Join'][1][1]);
}

describe('the synthesized stack', () => {
  it('keeps the logical ids of what holds mail, as another id would replace it', () => {
    const ids = [...prod.all('S3::Bucket'), ...prod.all('SQS::Queue')].map(({ id }) => id);
    expect(ids).toEqual([
      'IntakeStorageBucketB76AEFC0',
      'IntakeStorageDeadLettersC820B40E',
      'IntakeStorageQueue0E084D90',
    ]);
  });

  it('has a private, encrypted, versioned bucket that outlasts it', () => {
    const { id, ...bucket } = one('S3::Bucket');
    expect(template.Resources[id]).toMatchObject({ DeletionPolicy: 'Retain', UpdateReplacePolicy: 'Retain' });
    expect(Object.values(bucket.PublicAccessBlockConfiguration)).toEqual([true, true, true, true]);
    expect(bucket).toMatchObject({ BucketEncryption: {}, VersioningConfiguration: { Status: 'Enabled' } });
  });

  it('feeds the queue from the inbox alone, once the queue admits S3', () => {
    const { id, NotificationConfiguration } = one('S3::Bucket');
    expect(NotificationConfiguration.QueueConfigurations).toMatchObject([
      { Filter: { S3Key: { Rules: [{ Name: 'prefix', Value: 'inbox/' }] } } },
    ]);
    expect(template.Resources[id].DependsOn).toContain(one('SQS::QueuePolicy', 'StorageQueue').id);
  });

  it('runs two functions on arm64 and Node 24, with logs that expire and partial batch failure', () => {
    const lambda = { Architectures: ['arm64'], Runtime: 'nodejs24.x' };
    expect(all('Lambda::Function')).toMatchObject([lambda, lambda]);
    expect(all('Logs::LogGroup')).toMatchObject([{ RetentionInDays: 90 }, { RetentionInDays: 90 }]);
    expect(one('Lambda::EventSourceMapping').FunctionResponseTypes).toEqual(['ReportBatchItemFailures']);
  });

  it('shares no name with another environment', () => {
    const names = ({ template }) =>
      JSON.stringify(template).match(/"(AlarmName|DashboardName|QueueName|BucketName)":"[^"]+"|"Name":"freight[^"]+"/g);
    expect(names({ template }).filter((name) => names(prod).includes(name))).toEqual([]);
  });

  it('has the outputs that the chores read', () => {
    expect(Object.keys(template.Outputs)).toEqual(Object.values(OUTPUTS));
  });

  it('puts prod in review mode while it has the example desk and no alarm destination, and says why', () => {
    expect(prod.one('Lambda::Function', 'Extractor').Environment.Variables.REVIEW).toBe('on');
    expect(one('Lambda::Function', 'Extractor').Environment.Variables.REVIEW).toBe('off');
    expect(readFileSync(join(folder, 'prod.metadata.json'), 'utf8')).toMatch(/review mode.*example desk.*reach nobody/);
  });

  it('lets no function delete, nor the extractor change its inbox or settings', () => {
    const actions = ['Extractor', 'Benchmark'].flatMap(statementsOf).flatMap(({ Action }) => Action);
    expect(actions.filter((action) => /\*|^s3:Delete/.test(action))).toEqual([]);
    expect(foldersFor('Extractor', 's3:PutObject')).toContain('/results/*');
    expect(foldersFor('Extractor', 's3:PutObject').join()).not.toMatch(/inbox|settings|benchmark|,\/\*/);
  });

  it('runs the benchmark daily and after a deploy, once, with its cases and no access to results', () => {
    const { id } = one('Lambda::Function', 'Benchmark');
    const Targets = [{ Arn: { 'Fn::GetAtt': [id, 'Arn'] } }];
    expect(all('Events::Rule')).toMatchObject([
      { ScheduleExpression: 'cron(10 3 * * ? *)', Targets },
      { EventPattern: { detail: { 'stack-id': [{ Ref: 'AWS::StackId' }] } }, Targets },
    ]);
    expect(one('Lambda::EventInvokeConfig').MaximumRetryAttempts).toBe(0);
    expect(readdirSync(join(bundleOf('Benchmark'), 'cases'), { recursive: true }).length).toBeGreaterThan(100);
    expect(['s3:GetObject', 's3:PutObject'].flatMap((action) => foldersFor('Benchmark', action))).toEqual([
      '/benchmark/*',
      '/benchmark/runs/*',
    ]);
  });

  it('sends every alarm to a topic that admits it, with what to do and a section in the runbook', () => {
    const runbook = readFileSync('docs/runbook.md', 'utf8').toLowerCase();
    for (const { AlarmName, AlarmActions, AlarmDescription } of all('CloudWatch::Alarm')) {
      expect(AlarmActions).toEqual([{ Ref: one('SNS::Topic').id }]);
      expect(AlarmDescription).toMatch(/\. First: .+ See docs\/runbook\.md#/);
      expect(runbook).toContain(`### ${AlarmName.split(': ')[1]}\n`);
    }
    expect(one('SNS::TopicPolicy').PolicyDocument.Statement).toContainEqual(
      expect.objectContaining({ Effect: 'Allow', Principal: { Service: 'cloudwatch.amazonaws.com' } }),
    );
  });

  it("gives Athena the result's fields, at the place where results are written", () => {
    const { StorageDescriptor, Parameters, PartitionKeys } = one('Glue::Table').TableInput;
    const types = Object.fromEntries(StorageDescriptor.Columns.map(({ Name, Type }) => [Name, Type]));
    const location = StorageDescriptor.Location['Fn::Join'][1].at(-1);
    expect(Object.keys(types)).toEqual(Object.keys(Result.shape));
    expect(types.reasons).toBe('array<struct<code:string,path:string,message:string>>');
    expect(types.evidence).toMatch(/^map<string,struct<part:string,start:double/);
    expect(Parameters['projection.dt.format']).toBe('yyyy-MM-dd');
    expect(`/${resultKey('id', '2027-01-05T00:30:00+01:00')}`).toBe(
      `${location}${PartitionKeys[0].Name}=2027-01-04/id.json`,
    );
  });
});

it.each(Object.keys(JSON_SCHEMAS))(
  'keeps docs/schemas/%s.schema.json current (vitest -u rewrites it)',
  async (name) => {
    const text = `${JSON.stringify(JSON_SCHEMAS[name], null, 2)}\n`;
    await expect(text).toMatchFileSnapshot(`../../../docs/schemas/${name}.schema.json`);
  },
);
