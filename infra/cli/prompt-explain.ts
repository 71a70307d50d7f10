import { existsSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { CaseFile } from '../../shared/benchmark/cases.ts';
import { deliveryOf } from '../../shared/benchmark/play.ts';
import { requestsFor } from '../../shared/pipeline/preview.ts';
import type { Delivery, Services } from '../../shared/pipeline/services.ts';
import { isObject, parseJson } from '../../shared/reading/message.ts';
import { jsonTextOf } from '../../shared/reading/text.ts';
import { lintedDraft } from '../prompt/compile.ts';
import { explainMessage, explainResult, MadeWith } from '../prompt/explain.ts';
import { PromptError } from '../prompt/finding.ts';
import { PROMPT_FOLDER } from '../prompt/project.ts';
import { filesAt, inputsIn } from './inputs.ts';
import { MODEL_OPTIONS, openSession } from './model-options.ts';
import { printLines } from './prompt-print.ts';
import { note } from './terminal.ts';

async function explanationOf(delivery: Delivery, services: Services): Promise<string[]> {
  const text = typeof delivery.body === 'string' ? delivery.body : await jsonTextOf(delivery.body);
  const { json } = parseJson(text ?? '') as { json?: unknown };
  if (isObject(json) && 'provenance' in json) {
    const provenance = MadeWith.safeParse(json.provenance).data;
    if (!provenance) throw new PromptError('This looks like a result, but its provenance is not whole.');
    return explainResult(provenance, services.prompt);
  }
  const labelled = CaseFile.safeParse(json).data;
  if (!labelled) return explainMessage(delivery, services);
  for (const turn of labelled.earlier ?? []) await requestsFor(deliveryOf(turn), services);
  return explainMessage(deliveryOf(labelled.message), services);
}

export async function explain(args: string[]): Promise<number> {
  const { model, desk, 'desk-domain': domain } = MODEL_OPTIONS;
  const options = { model, desk, 'desk-domain': domain };
  const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
  const files = filesAt(positionals);
  const { services } = await openSession({ ...values, 'dry-run': true });
  if (existsSync(PROMPT_FOLDER)) services.prompt = lintedDraft(PROMPT_FOLDER).prompt;
  let code = 0;
  for await (const input of inputsIn(files)) {
    try {
      if ('unread' in input) throw new PromptError(input.unread);
      printLines([input.source, ...(await explanationOf(input.delivery, services)), '']);
    } catch (error) {
      if (!(error instanceof PromptError)) throw error;
      note(`${input.source}: ${error.message}`);
      code = 1;
    }
  }
  return code;
}
