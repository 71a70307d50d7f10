import { resolve } from '../../../shared/pipeline/resolve.ts';
import { Resolution } from '../../../shared/reading/arrival.ts';
import { UsageError } from '../usage.ts';
import { chore } from './chore.ts';
import { findResultId, ID_HELP } from './find.ts';
import { enqueue } from './queues.ts';
import { servicesOf } from './services.ts';

const help = `Usage: freight-intake resolve ID entered|dismissed|wrong --env NAME [--note TEXT]

Closes a hold as entered by hand or dismissed, or marks a booking as wrong. It cannot be taken back. An order that
was entered is not booked again when the customer's answer comes late.
${ID_HELP}

  --note TEXT         kept with the resolution`;

const takes = 'an ID, then entered, dismissed or wrong';
const SAID = { entered: 'closed as entered by hand', dismissed: 'closed as dismissed', wrong: 'marked as wrong' };

export const run = chore(
  { help, options: { note: { type: 'string' } }, takes, least: 2, most: 2 },
  async (environment, { note }, [id, word]) => {
    const outcome = Resolution.shape.outcome.safeParse(word).data;
    if (!outcome) throw new UsageError(`Give ${takes}.`);
    const resolution: Resolution = { resolve: await findResultId(id, environment), outcome, note };
    // The extractor stores and counts it. A rehearsal tells now what it would otherwise reject unseen.
    const store = { ...environment.store, putIfAbsent: async () => true };
    const rehearsed = await resolve(resolution, { ...servicesOf(environment), store });
    if ('rejected' in rehearsed) throw new Error(rehearsed.rejected);
    await enqueue(JSON.stringify(resolution), environment);
    console.log(`Queued: ${resolution.resolve} will be ${SAID[outcome]}.`);
    return 0;
  },
);
