import { S3Client } from '@aws-sdk/client-s3';
import { SQSClient } from '@aws-sdk/client-sqs';
import { clientOptions } from '../../shared/aws/client.ts';
import { getBytes, s3Store } from '../../shared/aws/s3.ts';
import { type FunctionSettings, readSettings } from '../../shared/aws/settings.ts';
import type { Store } from '../../shared/pipeline/store.ts';
import { LOCAL_OUTPUTS, localPortOf } from '../local/serve-address.ts';
import { ENVIRONMENTS } from '../stack/environments.ts';
import { OUTPUTS, type Outputs, stackNameOf } from '../stack/outputs.ts';
import { UsageError } from './usage.ts';

/** For `parseArgs`, in every command that works on an environment. */
export const ENV_OPTIONS = { env: { type: 'string' } } as const;

export const ENV_HELP = '  --env NAME          dev, staging, prod, or local for the services of `freight-intake serve`';

/** How to reach an environment: pass it to any AWS client. */
export interface Access {
  region?: string;
  endpoint?: string;
  credentials?: { accessKeyId: string; secretAccessKey: string };
}

export interface Environment {
  /** As `--env` takes it. */
  name: string;
  /** The services of `serve` have no functions, alarms or object versions. */
  isLocal: boolean;
  access: Access;
  outputs: Outputs;
  /** The extractor's variables, and the settings that it reads from them. */
  variables: Record<string, string>;
  settings: FunctionSettings;
  s3: S3Client;
  sqs: SQSClient;
  store: Store;
}

export async function openEnvironment(name: string | undefined): Promise<Environment> {
  if (!name) throw new UsageError('Say which environment with --env: dev, staging, prod or local.');
  const port = localPortOf(name);
  const isLocal = port !== undefined;
  if (isLocal ? port > 65_535 : !/^[a-z\d-]+$/i.test(name)) {
    throw new UsageError(`--env takes a name such as dev, or local, or local:PORT, but not "${name}".`);
  }
  const access = isLocal ? localAccess(port) : { region: ENVIRONMENTS[name]?.region };
  const forcePathStyle = (access.endpoint ?? process.env.AWS_ENDPOINT_URL) !== undefined;
  const s3 = new S3Client({ ...clientOptions(), ...access, forcePathStyle });
  const sqs = new SQSClient({ ...clientOptions(), ...access, useQueueUrlAsEndpoint: false });
  const outputs = isLocal ? await localOutputs(s3, port) : await stackOutputs(name, access);
  const variables = JSON.parse(outputs.variables);
  const settings = readSettings({ AWS_REGION: await s3.config.region(), ...variables });
  return { name, isLocal, access, outputs, variables, settings, s3, sqs, store: s3Store(s3, outputs.bucket) };
}

function localAccess(port: number): Access {
  const credentials = { accessKeyId: 'local', secretAccessKey: 'local' };
  return { region: 'eu-central-1', endpoint: `http://127.0.0.1:${port}`, credentials };
}

async function localOutputs(s3: S3Client, port: number): Promise<Outputs> {
  const bytes = await getBytes(s3, LOCAL_OUTPUTS.bucket, LOCAL_OUTPUTS.key).catch(() => undefined);
  if (bytes) return JSON.parse(new TextDecoder().decode(bytes));
  throw new Error(`The local services are not running on port ${port}. Start them with: freight-intake serve`);
}

async function stackOutputs(name: string, access: Access): Promise<Outputs> {
  const { CloudFormationClient, DescribeStacksCommand } = await import('@aws-sdk/client-cloudformation');
  const client = new CloudFormationClient({ ...clientOptions(), ...access });
  const stack = stackNameOf(name);
  const deploy = `npx cdk deploy ${name}`;
  const { Stacks } = await client.send(new DescribeStacksCommand({ StackName: stack })).catch(async (error: Error) => {
    if (!error.message.includes('does not exist')) throw error;
    const where = `this account has no stack ${stack} in ${await client.config.region()}`;
    throw new Error(`${name} is not deployed: ${where}. Check AWS_PROFILE, or run: ${deploy}`);
  });
  const entries = Object.entries(OUTPUTS).map(([field, key]) => {
    const value = Stacks?.[0]?.Outputs?.find(({ OutputKey }) => OutputKey === key)?.OutputValue;
    if (value) return [field, value];
    throw new Error(
      `The stack ${stack} has no output ${key}: it is older, or its deploy did not finish. Run: ${deploy}`,
    );
  });
  return Object.fromEntries(entries);
}
