import { StartMessageMoveTaskCommand } from '@aws-sdk/client-sqs';
import { FOLDERS } from '../../../shared/pipeline/keys.ts';
import type { Environment } from '../environment.ts';
import { chore, counted } from './chore.ts';
import { enqueue, stateOf } from './queues.ts';

const help = `Usage: freight-intake redrive --env NAME

Moves the dead-letter queue's messages back to the queue. Mend the cause first: "doctor" may name it.

  --set-aside         send the bucket's copies of set-aside messages instead, which outlast the queue's 14 days`;

export const run = chore({ help, options: { 'set-aside': { type: 'boolean' } } }, async (environment, options) => {
  const count = await (options['set-aside'] ? resendCopies : moveDeadLetters)(environment);
  const next = `Follow them with: freight-intake status --env ${environment.name}`;
  console.log(count === 0 ? 'There is nothing to redrive.' : `Redriving ${counted(count, 'message')}. ${next}`);
  return 0;
});

async function moveDeadLetters(environment: Environment): Promise<number> {
  const { sqs, outputs } = environment;
  const dead = await stateOf(outputs.deadLetterQueueUrl, environment);
  if (dead.waiting === 0) return 0;
  // A set-aside message was sent to the dead-letter queue directly, so SQS knows no queue to return it to.
  const { arn } = await stateOf(outputs.queueUrl, environment);
  await sqs.send(new StartMessageMoveTaskCommand({ SourceArn: dead.arn, DestinationArn: arn }));
  return dead.waiting;
}

async function resendCopies(environment: Environment): Promise<number> {
  const keys = await environment.store.list(FOLDERS.setAside);
  for (const key of keys) {
    const body = await environment.store.get(key);
    if (body) await enqueue(body, environment);
  }
  return keys.length;
}
