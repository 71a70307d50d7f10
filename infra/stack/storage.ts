import { Duration, RemovalPolicy, Stack, Validations } from 'aws-cdk-lib';
import { ArnPrincipal, PolicyStatement, ServicePrincipal } from 'aws-cdk-lib/aws-iam';
import { type IKey, Key } from 'aws-cdk-lib/aws-kms';
import { BlockPublicAccess, Bucket, BucketEncryption, type CfnBucket, type LifecycleRule } from 'aws-cdk-lib/aws-s3';
import { Queue, QueueEncryption } from 'aws-cdk-lib/aws-sqs';
import { Construct } from 'constructs';
import { QUEUE } from '../../functions/extract/timing.ts';
import { FOLDERS } from '../../shared/pipeline/keys.ts';
import type { Checked } from './settings.ts';

/** Longer than a message can wait in both queues, so an inbox file that was overwritten is still there for it. */
const OLD_VERSIONS = Duration.days(30);
const LASTING: string[] = [FOLDERS.settings, FOLDERS.benchmark];

/** Everything that holds mail. A construct that is moved or renamed here is replaced, and its mail left behind. */
export class Storage extends Construct {
  readonly bucket: Bucket;
  readonly queue: Queue;
  readonly deadLetterQueue: Queue;
  readonly key?: IKey;

  constructor(scope: Construct, id: string, { kmsKeyArn, retentionDays, senders, readers }: Checked) {
    super(scope, id);
    this.key = kmsKeyArn ? Key.fromKeyArn(this, 'Key', kmsKeyArn) : undefined;
    const secure = {
      enforceSSL: true,
      encryption: this.key ? QueueEncryption.KMS : QueueEncryption.SQS_MANAGED,
      encryptionMasterKey: this.key,
    };
    this.deadLetterQueue = new Queue(this, 'DeadLetters', { ...secure, retentionPeriod: Duration.days(14) });
    this.queue = new Queue(this, 'Queue', {
      ...secure,
      visibilityTimeout: Duration.seconds(QUEUE.visibilitySeconds),
      retentionPeriod: Duration.days(QUEUE.retentionDays),
      deadLetterQueue: { queue: this.deadLetterQueue, maxReceiveCount: QUEUE.maxReceiveCount },
    });
    this.bucket = new Bucket(this, 'Bucket', {
      blockPublicAccess: BlockPublicAccess.BLOCK_ALL,
      enforceSSL: true,
      encryption: this.key ? BucketEncryption.KMS : BucketEncryption.S3_MANAGED,
      encryptionKey: this.key,
      bucketKeyEnabled: this.key && true,
      versioned: true,
      removalPolicy: RemovalPolicy.RETAIN,
      lifecycleRules: lifecycleOf(retentionDays),
    });
    Validations.of(this.bucket).acknowledge({
      id: 'AwsSolutions-S1',
      reason: "Access logs would add several lines for each mail. An account's CloudTrail data events serve an audit.",
    });
    this.wireInbox();
    for (const arn of senders) this.admitSender(arn);
    for (const arn of readers) this.admitReader(arn);
  }

  /** Set on the bucket itself: `addEventNotification` would deploy a third function to do it. */
  private wireInbox(): void {
    // Naming the bucket here would be a cycle, as S3 tries the queue when it creates the bucket.
    const { policyDependable } = this.queue.addToResourcePolicy(
      new PolicyStatement({
        principals: [new ServicePrincipal('s3.amazonaws.com')],
        actions: ['sqs:SendMessage'],
        resources: [this.queue.queueArn],
        conditions: { StringEquals: { 'aws:SourceAccount': Stack.of(this).account } },
      }),
    );
    const bucket = this.bucket.node.defaultChild as CfnBucket;
    const filter = { s3Key: { rules: [{ name: 'prefix', value: FOLDERS.inbox }] } };
    bucket.notificationConfiguration = {
      queueConfigurations: [{ event: 's3:ObjectCreated:*', queue: this.queue.queueArn, filter }],
    };
    if (policyDependable) bucket.node.addDependency(policyDependable);
  }

  private admitSender(arn: string): void {
    const service = arn.split(':')[2];
    const who =
      service === 'iam'
        ? { principals: [new ArnPrincipal(arn)] }
        : {
            principals: [new ServicePrincipal(`${service}.amazonaws.com`)],
            conditions: { ArnEquals: { 'aws:SourceArn': arn } },
          };
    if (service !== 'ses') {
      const sending = { actions: ['sqs:SendMessage'], resources: [this.queue.queueArn] };
      this.queue.addToResourcePolicy(new PolicyStatement({ ...who, ...sending }));
    }
    if (service === 'ses' || service === 'iam') {
      const dropping = { actions: ['s3:PutObject'], resources: this.objectsIn([FOLDERS.inbox]) };
      this.bucket.addToResourcePolicy(new PolicyStatement({ ...who, ...dropping }));
    }
  }

  private admitReader(arn: string): void {
    const principals = [new ArnPrincipal(arn)];
    const folders = [FOLDERS.results, FOLDERS.rejected];
    this.bucket.addToResourcePolicy(
      new PolicyStatement({ principals, actions: ['s3:GetObject'], resources: this.objectsIn(folders) }),
    );
    this.bucket.addToResourcePolicy(
      new PolicyStatement({
        principals,
        actions: ['s3:ListBucket'],
        resources: [this.bucket.bucketArn],
        conditions: { StringLike: { 's3:prefix': folders.map((folder) => `${folder}*`) } },
      }),
    );
  }

  objectsIn(folders: string[]): string[] {
    return folders.map((folder) => this.bucket.arnForObjects(`${folder}*`));
  }
}

function lifecycleOf(retentionDays?: number): LifecycleRule[] {
  const expiring = (prefix: string, days: number): LifecycleRule => ({
    prefix,
    expiration: Duration.days(days),
    noncurrentVersionExpiration: OLD_VERSIONS,
  });
  const mail = Object.values(FOLDERS).filter((folder) => folder !== FOLDERS.attempts && !LASTING.includes(folder));
  return [
    { abortIncompleteMultipartUploadAfter: Duration.days(7), expiredObjectDeleteMarker: true },
    expiring(FOLDERS.attempts, 30),
    ...(retentionDays ? mail.map((folder) => expiring(folder, retentionDays)) : []),
  ];
}
