import { parseArgs } from 'node:util';
import type { Result } from '../../shared/domain/result.ts';
import { requestsFor } from '../../shared/pipeline/preview.ts';
import type { Delivery, Services } from '../../shared/pipeline/services.ts';
import { take } from '../../shared/pipeline/take.ts';
import { filesAt, inputsIn } from './inputs.ts';
import { explain, isLasting, MODEL_HELP, MODEL_OPTIONS, openSession } from './model-options.ts';
import { resultTable } from './result-table.ts';
import { jsonLine, note } from './terminal.ts';
import { UsageError } from './usage.ts';

const HELP = `Usage: freight-intake extract PATH… [OPTION…]

Reads each message and prints what the desk would do: book, hold or no_order. Nothing is kept between calls.
A PATH is a folder, - for standard input, or a file: .eml, .msg, message JSON, JSON Lines, text, or a bare
attachment such as a PDF or a sheet. Messages are read in order, so a reply knows the mail before it.

  --json              print one result a line, not a table
  --html FILE         also write a page that shows where each value was found
${MODEL_HELP}

Examples:
  freight-intake extract order.eml
  freight-intake extract inbox/ --desk "Acme Freight" --html results.html
  freight-intake extract inbox/ --dry-run > requests.jsonl
  freight-intake extract inbox/ --answers answers.jsonl --json`;

const OPTIONS = {
  ...MODEL_OPTIONS,
  json: { type: 'boolean' },
  html: { type: 'string' },
  help: { type: 'boolean', short: 'h' },
} as const;

export async function run(args: string[]): Promise<number> {
  const { values: options, positionals } = parseArgs({ args, options: OPTIONS, allowPositionals: true });
  if (options.help) {
    console.log(HELP);
    return 0;
  }
  if (options['dry-run'] && options.html) throw new UsageError('--dry-run makes no results for --html to show.');
  const files = filesAt(positionals);
  const { services, close } = await openSession(options);
  const results: Result[] = [];

  async function extract(delivery: Delivery): Promise<string[]> {
    const outcomes = await take(delivery, services);
    for (const outcome of outcomes) {
      if (!('result' in outcome)) continue;
      if (options.json) console.log(jsonLine(outcome.result));
      else if (!options.answers) note(`${outcome.result.id}: ${outcome.result.action}`);
      results.push(outcome.result);
    }
    return outcomes.flatMap((outcome) => ('rejection' in outcome ? outcome.rejection.reason : []));
  }

  async function dryRun(delivery: Delivery): Promise<string[]> {
    const requests = await requestsFor(delivery, services);
    for (const request of requests) if ('request' in request) console.log(jsonLine(request));
    // A reply's request tells what became of the mail before it. A message without an answer yet stays unknown.
    if (options.answers) await take(delivery, services).catch(() => undefined);
    return requests.flatMap((request) => ('rejected' in request ? request.rejected : []));
  }

  const isComplete = await eachInput(files, services, options['dry-run'] ? dryRun : extract).finally(close);
  if (!options.json && results.length > 0) console.log(resultTable(results));
  if (options.html) {
    const { writePage } = await import('./result-page.ts');
    await writePage(options.html, `Results for ${services.desk.name}`, results, services);
  }
  return isComplete ? 0 : 1;
}

/** `handle` gives the reasons for what it rejected. Tells whether every input got through. */
async function eachInput(
  files: string[],
  { model }: Services,
  handle: (delivery: Delivery) => Promise<string[]>,
): Promise<boolean> {
  let isComplete = true;
  const fail = (source: string, why: string): void => {
    isComplete = false;
    note(`${source}: ${why}`);
  };
  for await (const input of inputsIn(files)) {
    try {
      const reasons = 'unread' in input ? [input.unread] : await handle(input.delivery);
      for (const reason of reasons) fail(input.source, reason);
    } catch (error) {
      fail(input.source, explain(error, model));
      if (!isLasting(error, model)) continue;
      note('Stopped: any further message would fail in the same way.');
      break;
    }
  }
  return isComplete;
}
