import { existsSync } from 'node:fs';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { type Case, type CaseMessage, loadCases } from '../../shared/benchmark/cases.ts';
import { deliveryOf } from '../../shared/benchmark/play.ts';
import { isBase } from '../../shared/domain/fragments.ts';
import { EXAMPLE_DESK, type Mail, type Turn } from '../../shared/domain/mail.ts';
import type { Fragment } from '../../shared/domain/prompt.ts';
import { nameFor } from '../../shared/pipeline/hash.ts';
import type { Prompt } from '../../shared/pipeline/prompt.ts';
import { NO_OBJECTS } from '../../shared/reading/arrival.ts';
import { read } from '../../shared/reading/read.ts';
import { unwrap } from '../../shared/reading/unwrap.ts';
import { buildSha } from '../build-sha.ts';
import { PACKAGE_ROOT } from '../package-root.ts';

/** A message in its conversation. */
export interface Sample {
  name: string;
  mail: Mail;
  turns: Turn[];
}

export const CACHE = join(PACKAGE_ROOT, 'node_modules/.cache/freight-intake/samples.json');

async function mailsOf(message: CaseMessage): Promise<Mail[]> {
  const { body, name, enqueuedAt } = deliveryOf(message);
  const [item] = await unwrap(body, NO_OBJECTS, name);
  const mail = item && 'arrival' in item && (await read(item.arrival, enqueuedAt, NO_OBJECTS));
  return !mail || 'rejected' in mail ? [] : [{ ...mail, pictures: [] }];
}

/** No model runs here, so the earlier messages of the thread count as not yet decided. */
async function samplesOf(cases: Case[]): Promise<Sample[]> {
  const samples: Sample[] = [];
  for (const { id: name, message, earlier = [] } of cases) {
    for (const mail of await mailsOf(message)) {
      const turns = (await Promise.all(earlier.map(mailsOf)))
        .flat()
        .filter(({ threadKeys }) => threadKeys.some((key) => mail.threadKeys.includes(key)))
        .map(({ id = '', receivedAt, parts }) => ({ resultId: id, receivedAt, parts }));
      samples.push({ name, mail, turns });
    }
  }
  return samples;
}

/** Attachments take longer to read than a thousand fragments take to lint, so they are kept until code or cases change. */
async function keptSamplesOf(cases: Case[]): Promise<Sample[]> {
  const key = nameFor(buildSha(), ...cases.map(({ sha }) => sha));
  const kept = await readFile(CACHE, 'utf8')
    .then(JSON.parse)
    .catch(() => undefined);
  if (kept?.key === key) return kept.samples;
  const samples = await samplesOf(cases);
  // A folder that cannot be written costs only time.
  await mkdir(dirname(CACHE), { recursive: true })
    .then(() => writeFile(CACHE, JSON.stringify({ key, samples })))
    .catch(() => undefined);
  return samples;
}

/** A few cases that together fire all that any case fires, and the fragments that none does. */
export async function coverage(prompt: Prompt, folder: string): Promise<{ examples: Sample[]; unfired: Fragment[] }> {
  if (!existsSync(folder)) return { examples: [], unfired: [] };
  const cases = await loadCases([folder]);
  const unfired = new Set(prompt.fragments.filter((fragment) => fragment.triggers_when && !isBase(fragment)));
  const examples: Sample[] = [];
  const tryOn = async (samples: Sample[]) => {
    for (const sample of samples) {
      const chosen = await prompt.choose(sample.mail, sample.turns, EXAMPLE_DESK);
      if (chosen.filter((fragment) => unfired.delete(fragment)).length > 0) examples.push(sample);
    }
  };
  const hasFiles = ({ message }: Case) =>
    Boolean(message.file ?? (message.attachments as unknown[] | undefined)?.length);
  await tryOn(await samplesOf(cases.filter((each) => !hasFiles(each))));
  if (unfired.size > 0) await tryOn(await keptSamplesOf(cases.filter(hasFiles)));
  return { examples, unfired: [...unfired] };
}
