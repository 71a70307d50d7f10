import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { parseArgs } from 'node:util';
import { DEFAULT_MODEL_ID, isLocal } from '../../shared/aws/models.ts';
import type { Result } from '../../shared/domain/result.ts';
import { type Demo, startDemo } from '../local/demo.ts';
import { openLocalModel } from '../local/local-model.ts';
import type { OpenModel } from '../local/model-endpoint.ts';
import { openRecordedModel, parseAnswers } from '../local/recorded-answers.ts';
import { whyNoDefaultModel } from '../local/weights.ts';
import { PACKAGE_ROOT } from '../package-root.ts';
import { filesAt } from './inputs.ts';
import { writePage } from './result-page.ts';
import { resultTable } from './result-table.ts';
import { note } from './terminal.ts';
import { UsageError } from './usage.ts';

const EXAMPLES = join(PACKAGE_ROOT, 'examples');

const HELP = `Usage: freight-intake demo [OPTION…]

Sends the example mails through a local queue, the handler that gets deployed, a local model and a local bucket.
It needs no AWS. If the default model cannot be downloaded, it replays recorded answers and says so.

  --model NAME  local (the default) or local:<GGUF path or hub name>
  --replay      replay the recorded answers, and download nothing
  --html FILE   where to write the page (default: out/demo.html)`;

const OPTIONS = {
  model: { type: 'string', default: 'local' },
  replay: { type: 'boolean' },
  html: { type: 'string', default: 'out/demo.html' },
  help: { type: 'boolean', short: 'h' },
} as const;

export async function run(args: string[]): Promise<number> {
  const { values: options } = parseArgs({ args, options: OPTIONS });
  if (options.help) {
    console.log(HELP);
    return 0;
  }
  if (!isLocal(options.model)) throw new UsageError('The demo runs a local model. For Bedrock, use extract --model.');
  const whyReplay = options.replay ? 'you asked for it' : options.model === 'local' && (await whyNoDefaultModel());
  if (whyReplay) console.log(`Replaying recorded answers, with no model running: ${whyReplay}.`);
  const { model, close } = await (whyReplay ? replay() : openLocalModel(options.model));
  const demo = await startDemo(model);
  if (demo.services.prompt.warning) note(`Warning: ${demo.services.prompt.warning}`);
  try {
    const results = await sendExamples(demo);
    console.log(`\n${resultTable(results)}\n`);
    const title = whyReplay ? 'Example mails, from recorded answers' : `Example mails, read by ${model.id}`;
    await writePage(options.html, title, results, demo.services);
    return 0;
  } finally {
    await Promise.all([demo.close(), close()]);
  }
}

/** By id alone, so that a change of wording in the prompt does not stop the demo. */
function replay(): Promise<OpenModel> {
  const recorded = parseAnswers(readFileSync(join(EXAMPLES, 'answers.jsonl'), 'utf8'));
  return openRecordedModel(
    recorded.map(({ id, answer }) => ({ id, answer })),
    DEFAULT_MODEL_ID,
  );
}

async function sendExamples({ send, log }: Demo): Promise<Result[]> {
  const files = filesAt([join(EXAMPLES, 'mail')]);
  const results: Result[] = [];
  for (const file of files) {
    const start = performance.now();
    const result = await send(readFileSync(file, 'utf8'));
    if (!result) throw new Error(`${basename(file)} got no result. The handler logged:\n${log.at(-1)}`);
    const seconds = ((performance.now() - start) / 1000).toFixed(1);
    note(`${results.push(result)}/${files.length} ${basename(file)}: ${result.action} (${seconds} s)`);
  }
  return results;
}
