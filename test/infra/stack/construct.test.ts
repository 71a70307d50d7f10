import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { App, Stack } from 'aws-cdk-lib';
import { Bucket } from 'aws-cdk-lib/aws-s3';
import { AwsSolutionsChecks } from 'cdk-nag';
import fc from 'fast-check';
import { describe, expect, inject, it } from 'vitest';
import { partsOf } from '../../../infra/local/template.ts';
import { CALL, capacityOf, LEAST_TOKENS_PER_MINUTE } from '../../../infra/stack/capacity.ts';
import { FreightIntake } from '../../../infra/stack/index.ts';
import { point, whenOn } from '../../support/cloudwatch.ts';

const KEY = 'arn:aws:kms:us-east-1:123456789012:key/1234abcd-12ab-34cd-56ef-1234567890ab';
const ROLE = 'arn:aws:iam::210987654321:role/crm';
const TOPIC = 'arn:aws:sns:us-east-1:123456789012:mail';
const SES_RULE = 'arn:aws:ses:us-east-1:123456789012:receipt-rule-set/main:receipt-rule/orders';
let folders = 0;
const scratch = () => join(inject('scratch'), `construct-${++folders}`);

function stackWith(props, env = undefined, { bundles = false } = {}) {
  const context = bundles ? {} : { 'aws:cdk:bundling-stacks': [] };
  const app = new App({ outdir: scratch(), context });
  const stack = new Stack(app, 'Theirs', { env });
  new FreightIntake(stack, 'Intake', props);
  const findings = () => new AwsSolutionsChecks().validateScope(stack).violations;
  const synth = () => {
    const assembly = app.synth();
    return partsOf(assembly.getStackByName('Theirs').template, assembly.directory);
  };
  return { stack, findings, synth };
}

function promptWith(text) {
  const folder = scratch();
  cpSync('shared/prompts', folder, { recursive: true });
  writeFileSync(join(folder, 'knowledge/theirs.yaml'), `id: knowledge/theirs\n${text}`);
  return folder;
}

describe("the construct in a stranger's app", () => {
  it('bundles their own prompt folder, in a stack with no account or Region', () => {
    const promptFolder = promptWith('triggers_when: { mentions: [werk] }\ntext: Gate nine is shut.\n');
    const { synth, findings } = stackWith({ promptFolder }, undefined, { bundles: true });
    const { bundleOf } = synth();
    for (const name of ['Extractor', 'Benchmark']) {
      expect(readFileSync(join(bundleOf(name), 'index.cjs'), 'utf8')).toContain('Gate nine is shut.');
    }
    expect(findings()).toEqual([]);
  });

  it('refuses a prompt that does not lint', () => {
    expect(() => stackWith({ promptFolder: promptWith('parent: sops/none\ntext: Hello.\n') })).toThrow(/sops\/none/);
  });

  it.each([
    [{ alarmEmail: 'a@b.example, c@d.example' }, 'alarmEmail must be one mail address'],
    [{ alarmMail: 'a@b.example' }, 'alarmMail is not a setting'],
    [{ desk: { name: 'X', domains: ['@x.example'] } }, 'desk.domains[0] must be a mail domain'],
    [{ desk: { name: 'X' } }, 'desk.domains must be a list, but is missing'],
    [{ tokensPerMinute: 1000 }, 'tokensPerMinute must be a whole number of at least 125000, but is 1000'],
    [{ logDays: 45 }, 'logDays must be one of 1, 3, 5'],
    [{ senders: ['*'] }, 'senders[0] must be the ARN of'],
    [{ allowedS3: ['s3://mail/*'] }, "allowedS3[0] must be a place such as 's3://bucket/folder/'"],
    [{ kmsKeyArn: 'alias/mail' }, 'not its alias'],
    [{ silence: { hours: 9, fromUtc: 8, toUtc: 16 } }, 'no more hours than lie between'],
    [{ model: 'local' }, 'must be on Bedrock'],
    [{ model: 'anthropic.claude-sonnet-5' }, "such as 'eu.anthropic.claude-sonnet-5'"],
    [{ model: 'us.anthropic.claude-sonnet-5' }, 'cannot be called from eu-west-1'],
  ])('refuses %j with a plain message', (props, message) => {
    expect(() => stackWith(props, { region: 'eu-west-1' })).toThrow(message);
  });

  it("sends no mail out of its Region's geography unless it is told to", () => {
    expect(() => stackWith({}, { region: 'sa-east-1' })).toThrow('may process it anywhere in the world');
  });
});

describe('prod with every setting', () => {
  const { stack, synth, findings } = stackWith(
    {
      environment: 'prod',
      desk: { name: 'Berg & Söhne "Nord"', domains: ['berg.example', 'berg-nord.example'] },
      alarmEmail: 'dispatch@berg.example',
      silence: { hours: 3, fromUtc: 7, toUtc: 16 },
      senders: [ROLE, TOPIC, SES_RULE],
      readers: [ROLE],
      allowedS3: ['s3://their-mail/raw', 's3://their-scans'],
      retentionDays: 400,
      kmsKeyArn: KEY,
      tokensPerMinute: 20_000_000,
    },
    { account: '123456789012', region: 'us-east-1' },
  );
  const { all, one } = synth();
  const allowed = (type, name) => one(type, name).PolicyDocument.Statement.filter(({ Effect }) => Effect === 'Allow');

  it("books, with its Region's profile, and mails its alarms", () => {
    const { Variables } = one('Lambda::Function', 'Extractor').Environment;
    expect(Variables).toMatchObject({ REVIEW: 'off', MODEL_ID: 'us.anthropic.claude-haiku-5-5' });
    expect(one('SNS::Subscription').Endpoint).toBe('dispatch@berg.example');
  });

  it('admits each sender by the way that it can send, and readers to results alone', () => {
    const who = ({ Principal, Condition }) =>
      Condition?.ArnEquals?.['aws:SourceArn'] ?? Principal.AWS ?? Principal.Service;
    const bucket = allowed('S3::BucketPolicy');
    expect(allowed('SQS::QueuePolicy', 'StorageQueue').map(who)).toEqual(['s3.amazonaws.com', ROLE, TOPIC]);
    expect(bucket.filter(({ Action }) => Action === 's3:PutObject').map(who)).toEqual([ROLE, SES_RULE]);
    expect(JSON.stringify(bucket.find(({ Action }) => Action === 's3:GetObject')).match(/\/\w+\/\*/g)).toEqual([
      '/results/*',
      '/rejected/*',
    ]);
  });

  it('may read the allowed places, and no neighbour with a longer name', () => {
    const places = JSON.stringify(allowed('IAM::Policy', 'Extractor')).match(/their-[^"]+/g);
    expect(places).toEqual(['their-mail/raw/*', 'their-scans/*', 'their-mail', 'their-scans']);
  });

  it('encrypts with the key, which both functions may use', () => {
    expect(all('SQS::Queue')).toMatchObject([{ KmsMasterKeyId: KEY }, { KmsMasterKeyId: KEY }]);
    expect(JSON.stringify(one('S3::Bucket').BucketEncryption)).toContain(KEY);
    for (const name of ['Extractor', 'Benchmark']) {
      expect(allowed('IAM::Policy', name)).toContainEqual(
        expect.objectContaining({ Action: ['kms:Decrypt', 'kms:GenerateDataKey'], Resource: KEY }),
      );
    }
  });

  it('expires mail and results, but not the brake, the directory or the baseline', () => {
    const rules = one('S3::Bucket').LifecycleConfiguration.Rules.filter((rule) => rule.ExpirationInDays === 400);
    expect(rules.map(({ Prefix }) => Prefix)).toEqual(expect.arrayContaining(['inbox/', 'messages/', 'results/']));
    expect(rules.filter(({ Prefix }) => !Prefix || /settings|benchmark/.test(Prefix))).toEqual([]);
  });

  it('raises an alarm after three working hours without mail, but not at night or at the weekend', () => {
    const HOUR = 3_600_000;
    const friday = Date.parse('2027-01-08T00:00:00Z');
    const queue = ['QueueName', { 'Fn::GetAtt': [one('SQS::Queue', 'StorageQueue').id, 'QueueName'] }];
    const sentAt = (hours) =>
      hours.map((hour) => point('AWS/SQS', 'NumberOfMessagesSent', queue, friday + hour * HOUR, 1));
    const onAt = (hours) => whenOn(one('CloudWatch::Alarm', 'nomail'), sentAt(hours), friday, friday + 79 * HOUR);
    expect(onAt([8, 10, 12, 14, 16])).toEqual([]);
    expect((onAt([8, 10])[0] - friday) / HOUR).toBeCloseTo(13, 0);
  });

  it('is clean under cdk-nag, which does see a careless bucket beside it', () => {
    expect(findings()).toEqual([]);
    new Bucket(stack, 'Careless');
    expect(findings()).not.toEqual([]);
  });
});

it("keeps the calls in flight and the benchmark within the token quota, and within Lambda's limits", () => {
  const property = fc.property(fc.integer({ min: LEAST_TOKENS_PER_MINUTE, max: 2e9 }), (quota) => {
    const { batchSize, maxConcurrency, benchmarkTokensPerMinute } = capacityOf(quota);
    const used = (batchSize * maxConcurrency * CALL.tokens * 60) / CALL.seconds + benchmarkTokensPerMinute;
    return used <= quota && batchSize >= 1 && batchSize <= 10 && maxConcurrency >= 2 && maxConcurrency <= 1000;
  });
  fc.assert(property, { seed: 1, examples: [[LEAST_TOKENS_PER_MINUTE]] });
});
