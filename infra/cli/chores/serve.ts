import { readFile } from 'node:fs/promises';
import { parseArgs } from 'node:util';
import { PutObjectCommand } from '@aws-sdk/client-s3';
import { CUSTOMERS_KEY, FOLDERS } from '../../../shared/pipeline/keys.ts';
import type { Model } from '../../../shared/pipeline/model.ts';
import type { LocalAws } from '../../local/aws.ts';
import { serve } from '../../local/serve.ts';
import { DEFAULT_PORT, localNameOf } from '../../local/serve-address.ts';
import { explain, MODEL_HELP, MODEL_OPTIONS, openSession } from '../model-options.ts';
import { note } from '../terminal.ts';
import { UsageError } from '../usage.ts';

const HELP = `Usage: freight-intake serve [OPTION…]

Keeps a queue, a bucket and the model up on this machine, with the real handler behind them. Any AWS SDK or the AWS CLI
can enqueue, and every chore takes --env local. The handler's log goes to standard output. Stopping it loses all data.

  --port NUMBER       on 127.0.0.1 (default: ${DEFAULT_PORT}); with another, the chores take --env local:PORT
${MODEL_HELP.replace(/.*--dry-run.*\n/, '')}`;

const { 'dry-run': _, ...SERVED } = MODEL_OPTIONS;
const OPTIONS = { ...SERVED, port: { type: 'string' }, help: { type: 'boolean', short: 'h' } } as const;

export async function run(args: string[]): Promise<number> {
  const { values: options } = parseArgs({ args, options: OPTIONS });
  if (options.help) {
    console.log(HELP);
    return 0;
  }
  const port = Number(options.port ?? DEFAULT_PORT);
  if (!Number.isInteger(port) || port < 0 || port > 65_535) throw new UsageError('--port takes a number up to 65535.');
  const { services, width, endpoint, close } = await openSession(options);
  const model = outspoken(services.model);
  const { aws, work } = await serve({ ...services, model, modelEndpoint: endpoint?.url, port, batchSize: width }).catch(
    async (error: NodeJS.ErrnoException) => {
      await close();
      if (error.code !== 'EADDRINUSE') throw error;
      throw new Error(`Port ${port} is in use, perhaps by another serve. Stop that, or choose another with --port.`);
    },
  );
  if (options.customers) {
    const Body = await readFile(options.customers);
    await aws.s3.send(new PutObjectCommand({ Bucket: aws.bucket, Key: CUSTOMERS_KEY, Body }));
  }
  console.error(welcome(aws, model));
  await work();
  return 0;
}

/** The log leaves out a fault's own words, which can quote mail. On one's own machine they are what helps. */
function outspoken(model: Model): Model {
  const ask: Model['ask'] = (question, signal) =>
    model.ask(question, signal).catch((error) => {
      note(`${question.messageId} waits for another try: ${explain(error, model)}`);
      throw error;
    });
  return { ...model, ask };
}

function welcome({ endpoint, queueUrl, bucket, env }: LocalAws, model: Model): string {
  const credentials = ['AWS_ENDPOINT_URL', 'AWS_REGION', 'AWS_ACCESS_KEY_ID', 'AWS_SECRET_ACCESS_KEY'];
  // Some versions of the AWS CLI pass over the variables for these, and would then call AWS itself.
  const aws = `aws --endpoint-url ${endpoint} --region ${env.AWS_REGION}`;
  return `Serving at ${endpoint} with the model ${model.id}. Ctrl-C stops it.

  freight-intake send order.eml --wait --env ${localNameOf(Number(new URL(endpoint).port))}

Or with any AWS client:

  export ${credentials.map((name) => `${name}=${env[name]}`).join(' ')}
  ${aws} sqs send-message --queue-url ${endpoint}${new URL(queueUrl).pathname} --message-body file://message.json
  ${aws} s3 cp order.eml s3://${bucket}/${FOLDERS.inbox}
  ${aws} s3 ls --recursive s3://${bucket}/${FOLDERS.results}
`;
}
