import type { Answer } from '../domain/answer.ts';
import { composeTurn } from '../domain/compose.ts';
import { decide, undecided } from '../domain/decide.ts';
import { isBase } from '../domain/fragments.ts';
import type { Mail, Part } from '../domain/mail.ts';
import type { Provenance, Result } from '../domain/result.ts';
import { WORDING } from '../domain/wording.ts';
import { nameFor, sha } from './hash.ts';
import type { Kept } from './keep.ts';
import type { Question, Reading, Usage } from './model.ts';
import type { Controls, Services } from './services.ts';
import type { Thread } from './thread.ts';

/** A message with all that the model is to see of it. */
export interface Case {
  kept: Kept;
  mail: Mail;
  thread: Thread;
}

const COUNTS = [
  'attempts',
  'schema_violations',
  'input_tokens',
  'output_tokens',
  'cache_read_tokens',
  'cache_write_tokens',
  'latency_ms',
] as const;

export const idOf = ({ kept, mail }: Case): string => mail.id ?? kept.result_id.slice(0, 12);

/** A picture is an unread attachment to a model that cannot see. */
function asSeenBy({ model }: Services, mail: Mail): Mail {
  if (model.sees || mail.pictures.length === 0) return mail;
  return withPicturesUnread(mail, `it is a scan or photo, which ${model.id} cannot see`);
}

function withPicturesUnread(mail: Mail, why: string): Mail {
  const unread = mail.pictures.map(({ name }) => ({ name: name.replace(/^attachment:/, ''), why }));
  return { ...mail, pictures: [], unread: [...mail.unread, ...unread] };
}

/** The question, and for pictures a second one that does not see the first one's answer. None if nothing was read. */
export async function questionsFor(message: Case, services: Services) {
  const { prompt, desk } = services;
  const { turns } = message.thread;
  const mail = asSeenBy(services, message.mail);
  const chosen = await prompt.choose(mail, turns, desk);
  const common = { messageId: idOf(message), pictures: mail.pictures };
  const isBlank =
    mail.unread.length > 0 && mail.pictures.length === 0 && mail.parts.every(({ name }) => name === 'from');
  const record: Question<Answer> | undefined = isBlank
    ? undefined
    : { ...common, tool: prompt.tool, system: prompt.system, text: composeTurn({ mail, turns, desk, chosen }) };
  const { system, text } = WORDING.transcribe;
  const transcribe = mail.pictures.length > 0 ? { ...common, tool: prompt.transcribeTool, system, text } : undefined;
  return { mail, chosen, record, transcribe };
}

function transcriptsOf({ pictures }: Mail, second?: Reading<{ texts: string[] }>): Part[] | undefined {
  const texts = second?.answer?.texts ?? [];
  // A single document often comes back page by page.
  const fitted = pictures.length === 1 && texts.length > 0 ? [texts.join('\n\n')] : texts;
  if (fitted.length !== pictures.length || !fitted.some((text) => text.trim())) return undefined;
  return pictures.map(({ name }, i) => ({ name, text: fitted[i] ?? '' }));
}

function totalOf(usages: Usage[]): Usage {
  const sum = (count: keyof Usage) => usages.reduce((total, usage) => total + Number(usage[count]), 0);
  const counts = Object.fromEntries(COUNTS.map((count) => [count, sum(count)])) as Pick<Usage, (typeof COUNTS)[number]>;
  return { ...usages[0], ...counts, ...(usages[0]?.cost_usd !== undefined && { cost_usd: sum('cost_usd') }) };
}

/** Asks the model and checks its answer. What other messages have to do with it is not known yet. */
export async function extract(
  message: Case,
  { directory, review }: Controls,
  services: Services,
  signal?: AbortSignal,
): Promise<{ result: Result; further: boolean[] }> {
  const { prompt, model, desk } = services;
  const { kept, thread } = message;
  const { mail, chosen, record, transcribe } = await questionsFor(message, services);
  const first = record && (await model.ask(record, signal));
  const needsSecond = transcribe && first?.answer && first.answer.action !== 'no_order';
  const second = needsSecond ? await model.ask(transcribe, signal) : undefined;
  const transcripts = transcriptsOf(mail, second);
  const checked =
    second && !transcripts
      ? withPicturesUnread(mail, 'its second reading failed')
      : { ...mail, parts: [...mail.parts, ...(transcripts ?? [])] };

  const { fragments } = prompt;
  const { turns } = thread;
  const decision = first?.answer
    ? decide(first.answer, { mail: checked, turns, desk, fragments, chosen, directory })
    : undecided(checked, first?.failure);
  const provenance: Provenance = {
    prompt_version: prompt.version,
    prompt_sha: prompt.sha,
    run_at: services.now().toISOString(),
    fragments: [...fragments.filter(isBase), ...chosen].map(({ id, sha }) => ({ id, sha })),
    model_id: model.id,
    build_sha: services.buildSha,
    settings_sha: sha(JSON.stringify([desk, review, directory?.sha])),
    input_sha: sha(JSON.stringify(kept.arrival)),
    ...totalOf([first, second].flatMap((reading) => reading?.usage ?? [])),
    ...(turns.length > 0 && { turns: turns.map(({ resultId }) => resultId) }),
    ...(transcripts && { transcripts }),
  };
  const warnings = [prompt.warning, thread.warning].flatMap((warning) => warning ?? []);
  const isDrawnOn = (id: string) => Object.values(decision.evidence).some(({ part }) => part.startsWith(`turn:${id}:`));
  const result: Result = {
    schema_version: 1,
    id: idOf(message),
    result_id: kept.result_id,
    received_at: mail.receivedAt,
    relates_to: turns.filter(({ action, resultId }) => !action && isDrawnOn(resultId)).map(({ resultId }) => resultId),
    ...decision,
    orders: decision.orders.map((order, i) => ({ ...order, order_id: nameFor(kept.result_id, i) })),
    ...(warnings.length > 0 && { warnings }),
    provenance,
  };
  return { result, further: decision.orders.map((_, i) => `orders[${i}].further` in decision.evidence) };
}
