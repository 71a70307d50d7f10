import { readFileSync } from 'node:fs';
import { PutObjectCommand } from '@aws-sdk/client-s3';
import { startLocalAws } from '../../infra/local/aws.ts';
import { lambdaOf } from '../../infra/local/lambda.ts';
import { startModelEndpoint } from '../../infra/local/model-endpoint.ts';
import { s3Store } from '../../shared/aws/s3.ts';
import { synthesized } from './synth.ts';

const fixture = (name) => readFileSync(new URL(`../fixtures/${name}.json`, import.meta.url), 'utf8');

/** The reference order under another number, and the right answer to it. */
export const orderMail = (number) => ({
  ...JSON.parse(fixture('reference-message').replaceAll('88213', number)),
  id: `m${number}`,
});
export const rightAnswer = (request) => {
  const [, number] = /Transport order (\d+)/.exec(JSON.stringify(request.messages ?? request.text));
  return JSON.parse(fixture('reference-answer').replace('88213', number));
};
export const answerRightly = async (request) => ({ input: rightAnswer(request) });
export const NO_ORDER = { summary: 'Thanks.', intent: 'other', locale: 'en-DE', orders: [], action: 'no_order' };

/** Monday morning, just after the reference order was sent. */
export const START = Date.parse('2027-01-04T08:00:00Z');

/** The synthesized `dev` on loopback. A test sets `answer`, the model, and `now`, the functions' clock. */
export async function deployed() {
  const stack = await synthesized();
  const aws = await startLocalAws();
  const model = await startModelEndpoint((request, signal) => {
    world.calls++;
    return world.answer(request, signal);
  });
  const lambdas = [];
  let sent = 0;

  function lambda(name, env = {}, bundle = stack.bundleOf(name)) {
    const local = { ...aws.env, AWS_ENDPOINT_URL_BEDROCK_RUNTIME: model.url, AWS_MAX_ATTEMPTS: '1' };
    lambdas.push(lambdaOf(bundle, { ...stack.variablesOf(name), ...local, ...env }));
    return lambdas.at(-1);
  }

  const world = {
    stack,
    aws,
    model,
    lambda,
    extractor: lambda('Extractor'),
    store: s3Store(aws.s3, aws.bucket),
    answer: answerRightly,
    calls: 0,
    now: START,
    put: (Key, Body) => aws.s3.send(new PutObjectCommand({ Bucket: aws.bucket, Key, Body })),
    /** A record as Lambda passes it on, for a test that plays the queue itself. */
    record: (body) => ({
      messageId: `record-${++sent}`,
      receiptHandle: `receipt-${sent}`,
      eventSourceARN: 'arn:aws:sqs:eu-central-1:000000000000:messages',
      attributes: { ApproximateReceiveCount: '0', SentTimestamp: String(world.now) },
      body: typeof body === 'string' ? body : JSON.stringify(body),
    }),
    /** Gives the records that were handed back. */
    async receive(records, { by = world.extractor, remainingMs } = {}) {
      for (const { attributes } of records)
        attributes.ApproximateReceiveCount = `${+attributes.ApproximateReceiveCount + 1}`;
      const { batchItemFailures } = await by.invoke({ Records: records }, world.now, remainingMs);
      return records.filter(({ messageId }) => batchItemFailures.some((failed) => failed.itemIdentifier === messageId));
    },
    async close() {
      await Promise.all(lambdas.map(({ kill }) => kill()));
      await Promise.all([aws.close(), model.close()]);
    },
  };
  return world;
}
