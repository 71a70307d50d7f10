import { addressIn } from '../../../shared/domain/mail.ts';
import type { Result } from '../../../shared/domain/result.ts';
import { CUSTOMERS_KEY } from '../../../shared/pipeline/keys.ts';
import { keptOf } from '../../../shared/pipeline/lookup.ts';
import type { Services } from '../../../shared/pipeline/services.ts';
import type { Environment } from '../environment.ts';
import { note, plain } from '../terminal.ts';
import { UsageError } from '../usage.ts';
import { chore, counted } from './chore.ts';
import { type Erasure, erase, planErasure } from './erasure.ts';
import { findResultId, ID_HELP } from './find.ts';
import { isForgotten } from './open-holds.ts';
import { stateOf } from './queues.ts';
import { servicesOf } from './services.ts';
import { type Found, findSender, names } from './sources.ts';
import { resultsSince } from './stored.ts';
import { storeWithPast } from './versions.ts';

const help = `Usage: freight-intake forget ID --env NAME [--yes]
       freight-intake forget --sender ADDRESS --env NAME [--yes]

Erases every copy of a message, or of a sender's mail, from the bucket, old versions too, and lists what it cannot
reach. Stubs without a word of the mail stay, so that a redelivery does not book again.
${ID_HELP}

  --sender ADDRESS    all mail from this address, and its orders that the desk forwarded; reads every stored message
  --yes               erase; without it, only show what would go`;

const options = { sender: { type: 'string' }, yes: { type: 'boolean' } } as const;
const takes = 'either one ID or --sender ADDRESS';

export const run = chore({ help, options, takes, least: 0 }, async (opened, { sender, yes }, words) => {
  if (words.length + Number(sender !== undefined) !== 1) throw new UsageError(`Give ${takes}.`);
  const address = addressIn(sender);
  if (sender !== undefined && !address) throw new UsageError(`--sender takes a mail address, but not "${sender}".`);
  const environment = { ...opened, store: storeWithPast(opened) };
  const services = servicesOf(environment);
  const found = await (address
    ? findSender(address, environment, services)
    : findMessage(words[0], environment, services));
  const erasure = await planErasure(found, environment, services);
  const unreached = await outOfReach(erasure, found, address, environment);

  const { copies, resultIds } = erasure;
  const what = `${counted(copies.length, 'stored object')} of ${counted(resultIds.size, 'message')}`;
  if (copies.length === 0) console.log(`The bucket of ${environment.name} holds no mail from ${plain(address ?? '')}.`);
  else {
    if (yes) await erase(erasure, opened);
    const lines = copies.map(({ key, versionId }) => (versionId ? `${key} (version ${versionId})` : key)).sort();
    console.log([`${yes ? 'Erased' : 'Would erase'} ${what}:`, ...lines].map(plain).join('\n  '));
  }
  console.log(`\n${['Out of reach:', ...unreached].map(plain).join('\n  ')}`);
  if (!yes && copies.length > 0) note('Nothing was erased. To erase these for good, run this again with --yes.');
  return 0;
});

async function findMessage(id: string, environment: Environment, { store }: Services): Promise<Found> {
  const resultId = await findResultId(id, environment).catch((error: Error) => {
    if (id.includes('@')) error.message += '\nFor all mail from an address, use --sender.';
    throw error;
  });
  const named = await keptOf(resultId, store);
  // A replay's hold is one more copy of the message that it replaces.
  const kept = named?.replay_of ? await keptOf(named.replay_of, store) : named;
  return { messages: [kept, named].flatMap((one) => one ?? []), files: [], setAside: [], mentions: [] };
}

async function outOfReach(
  { resultIds, elsewhere }: Erasure,
  { messages, mentions }: Found,
  address: string | undefined,
  environment: Environment,
): Promise<string[]> {
  const { outputs, store } = environment;
  const [first] = messages.map(({ enqueued_at }) => enqueued_at).sort();
  const drawsOnThem = (result: Result) =>
    !isForgotten(result) && [...result.relates_to, ...(result.provenance.turns ?? [])].some((id) => resultIds.has(id));
  const drawing = first ? await resultsSince(new Date(first.slice(0, 10)), environment, drawsOnThem) : [];
  const others = new Set([...drawing.map(({ result_id }) => result_id), ...mentions]);
  const queues = await Promise.all(
    [outputs.queueUrl, outputs.deadLetterQueueUrl].map((url) => stateOf(url, environment)),
  );
  const queued = queues.reduce((sum, { waiting, hidden }) => sum + waiting + hidden, 0);
  const isListed = address && names((await store.get(CUSTOMERS_KEY)) ?? '', address);
  return [
    ...[...others]
      .filter((id) => !resultIds.has(id))
      .map((id) => `${id} is another message that may quote this mail. Forget it by its ID.`),
    ...elsewhere.map(({ bucket, key }) => `s3://${bucket}/${key} is not in this environment's inbox. Erase it there.`),
    ...(queued > 0
      ? [`The queues hold ${counted(queued, 'message')}, which cannot be searched. Run this again once they are empty.`]
      : []),
    ...(isListed ? ['The customer directory lists this address. Upload it without that row.'] : []),
    "Whatever has left the bucket: the mailbox, the TMS, Athena's query results, reports, benchmark cases, backups, and Bedrock's invocation log if it is on.",
    "The extractor's log holds the message's id, and no content, until it expires.",
  ];
}
