import { ListSubscriptionsByTopicCommand, SNSClient } from '@aws-sdk/client-sns';
import { clientOptions } from '../../../shared/aws/client.ts';
import { cacheTtlOf, traitsOf } from '../../../shared/aws/models.ts';
import type { Provenance, Result } from '../../../shared/domain/result.ts';
import type { Services } from '../../../shared/pipeline/services.ts';
import { memoryStore } from '../../../shared/pipeline/store.ts';
import { take } from '../../../shared/pipeline/take.ts';
import type { Environment } from '../environment.ts';
import { table } from '../terminal.ts';
import { chore, counted } from './chore.ts';
import { inPlainWords } from './faults.ts';
import { stateOf } from './queues.ts';
import { describeControls, servicesOf } from './services.ts';

const help = `Usage: freight-intake doctor --env NAME

Checks the credentials, the queue, the bucket, model access, a real cache hit and the alarm subscription, and gives
the mend for each. It calls the model up to three times, as you and not as the extractor's role, and stores nothing.
`;

/** Says what it found, or throws what is wrong and its mend. */
type Check = (environment: Environment, services: Services) => Promise<string | { skipped: string }>;

export const run = chore({ help, options: {} }, async (environment) => {
  const services = servicesOf(environment);
  const checks = { credentials, queue, bucket: describeControls, ...modelChecks(), alarms };
  const rows = [];
  for (const [name, check] of Object.entries(checks)) {
    rows.push(
      await check(environment, services).then(
        (found) => (typeof found === 'string' ? ['ok', name, found] : ['skipped', name, found.skipped]),
        (error) => ['FAILED', name, inPlainWords(error, environment.name)],
      ),
    );
  }
  console.log(table(rows));
  return rows.some(([verdict]) => verdict === 'FAILED') ? 1 : 0;
});

const credentials: Check = async ({ isLocal, name, s3 }) =>
  isLocal ? { skipped: 'The local services need none.' } : `They find ${name} in ${await s3.config.region()}.`;

const queue: Check = async (environment) => {
  const { outputs, name } = environment;
  const dead = await stateOf(outputs.deadLetterQueueUrl, environment);
  const { waiting } = await stateOf(outputs.queueUrl, environment);
  if (dead.waiting === 0) return `${counted(waiting, 'message')} waiting, and no dead letters.`;
  throw new Error(
    `${counted(dead.waiting, 'message')} got no result. Mend the cause, then run: freight-intake redrive --env ${name}`,
  );
};

function modelChecks(): Record<'model' | 'cache', Check> {
  let isAnswering = false;
  return {
    async model(_, services) {
      const { id } = services.model;
      if (id.startsWith('recorded:')) return { skipped: 'Recorded answers stand in for it.' };
      const { latency_ms } = await probe(services);
      isAnswering = true;
      return `${id} answered in ${latency_ms} ms.`;
    },
    async cache({ settings: { model } }, services) {
      if (!isAnswering) return { skipped: 'It needs a model that answers.' };
      if (!cacheTtlOf(model)) return { skipped: 'No prompt cache is known for this model.' };
      // A call that is routed to another Region finds no entry there, so one miss proves nothing.
      const tokens = (await probe(services)).cache_read_tokens || (await probe(services)).cache_read_tokens;
      if (tokens > 0) return `A further call read ${counted(tokens, 'token')} from the cache.`;
      throw new Error(
        'Two further calls read nothing from the cache, so every message pays for the whole prompt. This model caches ' +
          `only a prefix of ${counted(traitsOf(model.modelId).cacheMinimum, 'token')} or more: see freight-intake prompt lint.`,
      );
    },
  };
}

async function probe(services: Services): Promise<Provenance> {
  const body = JSON.stringify({ id: 'doctor', body: 'What would two pallets from Lyon to Turin cost?' });
  const alone = { ...services, store: memoryStore(), controls: async () => ({ review: false }) };
  const [outcome] = await take({ body, enqueuedAt: services.now().toISOString() }, alone);
  const { provenance, reasons } = (outcome as { result: Result }).result;
  const failure = reasons.find(({ code }) => code === 'extraction_failed');
  if (failure) throw new Error(`${failure.message} Choose a model that calls tools well, such as the default.`);
  return provenance;
}

const alarms: Check = async ({ isLocal, name, access, outputs }) => {
  if (isLocal) return { skipped: 'The local services have none.' };
  const sns = new SNSClient({ ...clientOptions(), ...access });
  const { Subscriptions = [] } = await sns.send(new ListSubscriptionsByTopicCommand({ TopicArn: outputs.topicArn }));
  const confirmed = Subscriptions.filter(({ SubscriptionArn }) => SubscriptionArn?.startsWith('arn:'));
  if (confirmed.length > 0)
    return `They go to ${confirmed.map(({ Endpoint = '' }) => withoutSecret(Endpoint)).join(', ')}.`;
  const pending = Subscriptions.find(({ SubscriptionArn }) => SubscriptionArn === 'PendingConfirmation');
  throw new Error(
    pending
      ? `Nobody is told yet. Open the confirmation link that AWS sent to ${withoutSecret(pending.Endpoint ?? '')}.`
      : `Nobody is told of an alarm. Set alarmEmail for ${name} in infra/stack/environments.ts, and deploy.`,
  );
};

/** A pager's URL holds its key. */
const withoutSecret = (endpoint: string): string => (/^https?:/.test(endpoint) ? new URL(endpoint).host : endpoint);
