import { Stack, Validations } from 'aws-cdk-lib';
import { PolicyStatement } from 'aws-cdk-lib/aws-iam';
import type { IFunction } from 'aws-cdk-lib/aws-lambda';
import type { Storage } from './storage.ts';

export interface Permission {
  actions: string[];
  resources: string[];
  conditions?: Record<string, unknown>;
  /** cdk-nag refuses a wildcard without it. */
  whyWildcard?: string;
}

export const WHY_A_FOLDER = 'Each message has keys of its own, so access is given folder by folder.';

export function allow(lambda: IFunction, { whyWildcard: reason, ...statement }: Permission): void {
  lambda.addToRolePolicy(new PolicyStatement(statement));
  if (!reason || !lambda.role) return;
  for (const arn of statement.resources.filter((resource) => resource.includes('*'))) {
    const id = `AwsSolutions-IAM5[Resource::${asNagWrites(Stack.of(lambda).resolve(arn))}]`;
    Validations.of(lambda.role).acknowledge({ id, reason });
  }
}

/** No function may delete. Without `ListBucket`, S3 would answer for a missing key as for a forbidden one. */
export function allowBucket(lambda: IFunction, storage: Storage, folders: { read: string[]; write: string[] }): void {
  allow(lambda, { actions: ['s3:GetObject'], resources: storage.objectsIn(folders.read), whyWildcard: WHY_A_FOLDER });
  allow(lambda, { actions: ['s3:PutObject'], resources: storage.objectsIn(folders.write), whyWildcard: WHY_A_FOLDER });
  allow(lambda, { actions: ['s3:ListBucket'], resources: [storage.bucket.bucketArn] });
  if (storage.key) allow(lambda, { actions: ['kms:Decrypt', 'kms:GenerateDataKey'], resources: [storage.key.keyArn] });
}

type Resolved = string | { Ref?: string; 'Fn::GetAtt'?: string[]; 'Fn::Join'?: [string, Resolved[]] };

/** cdk-nag names a finding by its ARN, with each reference in angle brackets. */
function asNagWrites(value: Resolved): string {
  if (typeof value === 'string') return value;
  const [separator, parts] = value['Fn::Join'] ?? [];
  return parts?.map(asNagWrites).join(separator) ?? `<${value.Ref ?? value['Fn::GetAtt']?.join('.')}>`;
}
