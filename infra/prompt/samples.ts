import { existsSync } from 'node:fs';
import { type Case, type CaseMessage, loadCases } from '../../shared/benchmark/cases.ts';
import { EXAMPLE_DESK, type Mail, type Turn } from '../../shared/domain/mail.ts';
import type { Fragment } from '../../shared/domain/prompt.ts';
import type { Prompt } from '../../shared/pipeline/prompt.ts';
import type { Objects } from '../../shared/reading/arrival.ts';
import { read } from '../../shared/reading/read.ts';

/** A message in its conversation. */
export interface Sample {
  name: string;
  mail: Mail;
  turns: Turn[];
}

const NO_OBJECTS: Objects = {
  pin: async (ref) => ref,
  read: async () => ({ why: 'it is in S3, which is read only by a deployed environment' }),
};

async function mailsOf({ file, ...message }: CaseMessage): Promise<Mail[]> {
  const arrival = { content: file ? { file } : { message }, identified: true };
  const mail = await read(arrival, message.received_at ?? new Date(0).toISOString(), NO_OBJECTS);
  return 'rejected' in mail ? [] : [{ ...mail, pictures: [] }];
}

/** No model runs here, so the earlier messages of the thread count as not yet decided. */
async function sampleOf({ id, message, earlier = [] }: Case): Promise<Sample | undefined> {
  const [mail] = await mailsOf(message);
  const turns = (await Promise.all(earlier.map(mailsOf)))
    .flat()
    .filter(({ threadKeys }) => threadKeys.some((key) => mail?.threadKeys.includes(key)))
    .map(({ id = '', receivedAt, parts }) => ({ resultId: id, receivedAt, parts }));
  return mail && { name: id, mail, turns };
}

/** A few cases that together fire all that any case fires, and the fragments that none does. */
export async function coverage(prompt: Prompt, folder: string): Promise<{ examples: Sample[]; unfired: Fragment[] }> {
  const cases = existsSync(folder) ? await loadCases([folder]) : [];
  const unfired = new Set(cases.length > 0 ? prompt.fragments.filter(({ triggers_when }) => triggers_when) : []);
  const examples: Sample[] = [];
  // Attachments are slow to read, and are seldom needed.
  const cost = ({ message }: Case) => Number(Boolean(message.file ?? message.attachments?.length));
  for (const each of cases.sort((a, b) => cost(a) - cost(b))) {
    if (unfired.size === 0) break;
    const sample = await sampleOf(each);
    if (!sample) continue;
    const chosen = await prompt.choose(sample.mail, sample.turns, EXAMPLE_DESK);
    if (chosen.filter((fragment) => unfired.delete(fragment)).length > 0) examples.push(sample);
  }
  return { examples, unfired: [...unfired] };
}
