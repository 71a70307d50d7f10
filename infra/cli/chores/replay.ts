import pMap from 'p-map';
import { eventBridge } from '../../../shared/aws/events.ts';
import { isLocal } from '../../../shared/aws/models.ts';
import type { Result } from '../../../shared/domain/result.ts';
import { FOLDERS } from '../../../shared/pipeline/keys.ts';
import { publishReplay, replayed } from '../../../shared/pipeline/replay.ts';
import type { Services } from '../../../shared/pipeline/services.ts';
import type { Environment } from '../environment.ts';
import { explain, isLasting } from '../model-options.ts';
import { note, plain } from '../terminal.ts';
import { UsageError } from '../usage.ts';
import { chore, counted } from './chore.ts';
import { differences } from './differences.ts';
import { shortId } from './find.ts';
import { servicesOf } from './services.ts';
import { SINCE_HELP, sinceOf } from './since.ts';
import { resultIdIn, resultsSince } from './stored.ts';

const help = `Usage: freight-intake replay --since WHEN --env NAME [--apply]

Reads the stored messages again, with the prompt and the checks of this install and the environment's model, and lists
what would change. Each message costs a model call. Nothing is written without --apply, and nothing is ever booked.

  --since WHEN        ${SINCE_HELP}
  --apply             publish each change as a hold that names the result it replaces`;

const options = { since: { type: 'string' }, apply: { type: 'boolean' } } as const;

/** Few enough to leave the token quota to the live mail. */
const CALLS_AT_ONCE = 4;

export const run = chore({ help, options }, async (environment, { since, apply }) => {
  if (since === undefined) throw new UsageError(`Give --since with ${SINCE_HELP}.`);
  const start = sinceOf(since);
  const services = servicesOf(environment);
  const { prompt, model, store } = services;
  const published = new Set((await store.list(FOLDERS.replays)).map(resultIdIn));
  const results = await resultsSince(start, environment, ({ result_id }) => !published.has(result_id));
  const usd = results.reduce((sum, { provenance }) => sum + (provenance.cost_usd ?? 0), 0);
  if (prompt.warning) note(`Warning: ${prompt.warning}`);
  note(
    `Reading ${counted(results.length, 'message')} again with prompt ${prompt.sha}. The first time cost $${usd.toFixed(2)}.`,
  );

  const tally = { changed: 0, same: 0, gone: 0, failed: 0 };
  async function replay(old: Result): Promise<void> {
    try {
      tally[await replayOne(old, apply ? environment : undefined, services)] += 1;
    } catch (error) {
      if (isLasting(error, model)) throw error;
      tally.failed += 1;
      note(`${shortId(old.result_id)}: ${explain(error, model)}`);
    }
  }
  // The first call goes alone, as it fills the prompt cache for the rest.
  await pMap(results.slice(0, 1), replay);
  await pMap(results.slice(1), replay, { concurrency: isLocal(model.id) ? 1 : CALLS_AT_ONCE });

  const { changed, same, gone, failed } = tally;
  const fate = apply ? 'published as holds' : 'would change';
  note(`${changed} ${fate}, ${same} the same, ${gone} no longer stored, ${failed} failed.`);
  return failed > 0 ? 1 : 0;
});

async function replayOne(
  old: Result,
  target: Environment | undefined,
  services: Services,
): Promise<'changed' | 'same' | 'gone'> {
  const fresh = await replayed(old.result_id, services);
  if (!fresh) return 'gone';
  const lines = differences(old, fresh);
  if (lines.length === 0) return 'same';
  const failure = fresh.reasons.find(({ code }) => code === 'extraction_failed');
  if (failure) throw new Error(`${failure.message} The old result stands.`);
  if (target) lines.push(`published as ${await publish(old, fresh, target, services)}`);
  console.log([`${shortId(old.result_id)} ${old.id}`, ...lines].map(plain).join('\n  '));
  return 'changed';
}

async function publish(
  old: Result,
  fresh: Result,
  { access, settings, variables }: Environment,
  services: Services,
): Promise<string> {
  const { key } = await publishReplay(old, fresh, services);
  const { environment, bucket } = settings;
  const result_id = resultIdIn(key);
  const announce = eventBridge(variables.EVENT_BUS ?? 'default', access);
  const refused = await announce([{ result_id, environment, action: 'hold', bucket, key }]);
  if (refused.length > 0) throw new Error('Its hold is stored, but EventBridge refused the event. Run this again.');
  return result_id;
}
