import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { bookingsOf, CHECKS, endingOf } from '../local/soak/checks.ts';
import { WAIT_SCALE } from '../local/soak/poller.ts';
import { type Aftermath, soak } from '../local/soak/run.ts';
import { partsOf, type Synthesized } from '../local/template.ts';
import { note, plain, table } from './terminal.ts';
import { UsageError } from './usage.ts';

const HELP = `Usage: freight-intake soak [OPTION…]

Synthesizes the stack, runs the extractor's bundle in several processes against local services while faults strike,
and checks that no message is lost, no order is booked twice and no mail is logged. It needs no AWS and no model.
Waits in the queue are ${WAIT_SCALE} times shorter than on AWS.

  --messages N  how many to generate, up to 50000; a tenth are sent twice (default: 10000)
  --seed N      decides the messages and the schedule of faults (default: 1)
  --workers N   how many processes, up to 32 (default: 4)`;

const OPTIONS = {
  messages: { type: 'string', default: '10000' },
  seed: { type: 'string', default: '1' },
  workers: { type: 'string', default: '4' },
  help: { type: 'boolean', short: 'h' },
} as const;

const BREACHES_SHOWN = 10;

function whole(name: string, text: string, least: number, most: number): number {
  if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
  throw new UsageError(`--${name} must be a whole number from ${least} to ${most}.`);
}

export async function run(args: string[]): Promise<number> {
  const { values } = parseArgs({ args, options: OPTIONS });
  if (values.help) {
    console.log(HELP);
    return 0;
  }
  const messages = whole('messages', values.messages, 1, 50_000);
  const seed = whole('seed', values.seed, 0, 2 ** 32);
  const workers = whole('workers', values.workers, 1, 32);
  const folder = mkdtempSync(join(tmpdir(), 'freight-intake-soak-'));
  process.once('exit', () => rmSync(folder, { recursive: true }));
  // The workers end with this process.
  process.once('SIGINT', () => process.exit(130));

  note('Synthesizing the stack.');
  const stack = await synthesize(folder);
  const start = performance.now();
  const seconds = () => Math.round((performance.now() - start) / 1000);
  let tenths = 0;
  const onSent = (sent: number, of: number) => {
    if (Math.floor((10 * sent) / of) === tenths) return;
    tenths = Math.floor((10 * sent) / of);
    note(`Sent ${sent} of ${of} (${seconds()} s).`);
  };
  const aftermath = await soak(stack, { messages, seed, workers, onSent });
  console.log(`Seed ${seed}, ${workers} workers, ${seconds()} s.\n\n${figuresOf(aftermath)}\n`);
  return verdictOn(aftermath);
}

/** With the default settings: a desk's own could hold the generated orders, by its brake or its domains. */
async function synthesize(outdir: string): Promise<Synthesized> {
  const [{ App, Stack }, { FreightIntake }] = await Promise.all([import('aws-cdk-lib'), import('../stack/index.ts')]);
  const app = new App({ outdir });
  new FreightIntake(new Stack(app, 'soak', { env: { region: 'eu-central-1' } }), 'Intake');
  return partsOf(app.synth().getStackByName('soak').template, outdir);
}

function figuresOf(aftermath: Aftermath): string {
  const { mails, sent, outcomes, events, logs, calls, struck } = aftermath;
  const bookings = bookingsOf(aftermath);
  const endings = outcomes.map(({ stored }) => endingOf(stored));
  const logged = (event: string) => logs.filter((line) => line.event === event).length;
  const figures = {
    messages: mails.length,
    'sent, with repeats': sent,
    ...Object.fromEntries(
      [...new Set(endings)]
        .sort()
        .map((ending) => [`ended as ${ending}`, endings.filter((is) => is === ending).length]),
    ),
    'bookable orders': bookings.length,
    'booked once': bookings.filter(({ times }) => times === 1).length,
    'held, as the model failed': bookings.filter(({ isHandedOver }) => isHandedOver).length,
    'deliveries handed back': logged('handed_back'),
    'deliveries run alone': logged('alone'),
    'results counted in the metrics': logged('decided'),
    events: events.length,
    'log lines': logs.length,
    'calls to the services': calls.length,
  };
  const rows = (counts: Record<string, number>) => Object.entries(counts).map(([what, count]) => [`${count}`, what]);
  return `${table(rows(figures))}\n\nFaults:\n${table(rows(struck))}`;
}

export function verdictOn(aftermath: Aftermath): number {
  const verdicts = Object.entries(CHECKS).map(([name, check]) => ({ name, breaches: check(aftermath) }));
  for (const { name, breaches } of verdicts) {
    console.log(breaches.length === 0 ? `passed  ${name}` : `FAILED  ${name} (${breaches.length})`);
    for (const breach of breaches.slice(0, BREACHES_SHOWN)) console.log(`          ${plain(breach)}`);
  }
  return verdicts.some(({ breaches }) => breaches.length > 0) ? 1 : 0;
}
