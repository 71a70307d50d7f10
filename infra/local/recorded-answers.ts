import * as z from 'zod/mini';
import { messageSha } from '../../shared/aws/converse-request.ts';
import { type Backend, type OpenModel, openBackend, Refusal } from './model-endpoint.ts';

const Recorded = z.object({
  id: z.pipe(z.union([z.string(), z.number()]), z.transform(String)),
  request_sha: z.nullish(z.string()),
  answer: z.unknown().check(z.refine((answer) => answer !== undefined)),
});

export type Recorded = z.infer<typeof Recorded>;

/** Reads JSON Lines. Throws an error that names the first bad line. */
export function parseAnswers(text: string): Recorded[] {
  return text.split(/\r\n?|\n/).flatMap((line, index) => {
    if (line.trim() === '') return [];
    try {
      return Recorded.parse(JSON.parse(line.trim()));
    } catch {
      throw new Error(`line ${index + 1} is not one JSON object with "id" and "answer"`);
    }
  });
}

/** The lines of one id answer its successive calls, and the last is given again when they run out. */
export function recordedAnswers(recorded: Recorded[]): Backend {
  const queues = new Map<string, { lines: Recorded[]; calls: number }>();
  for (const line of recorded) {
    const key = messageSha(line.id);
    if (!queues.has(key)) queues.set(key, { lines: [], calls: 0 });
    queues.get(key)?.lines.push(line);
  }

  return async ({ requestMetadata = {} }) => {
    const { message_sha = '', request_sha } = requestMetadata;
    const queue = queues.get(message_sha);
    if (!queue) throw new Refusal('No answer is recorded for this message. --dry-run prints its id.');
    const next = queue.lines[Math.min(queue.calls++, queue.lines.length - 1)] as Recorded;
    // Senders reuse ids, so the next line may belong to another message.
    const isFor = (line: Recorded) => line.request_sha === request_sha;
    const line = !next.request_sha || isFor(next) ? next : queue.lines.find(isFor);
    if (line) return { input: line.answer };
    throw new Refusal(
      `The recorded answer is for request_sha ${next.request_sha}, but the request is now ${request_sha}. ` +
        'The prompt, the message or an option has changed: export it again with --dry-run.',
    );
  };
}

/** Its id begins with `recorded:`, so that no result passes a replay off as that model's inference. */
export async function openRecordedModel(recorded: Recorded[], modelId: string): Promise<OpenModel> {
  const { model, ...rest } = await openBackend(recordedAnswers(recorded), { modelId });
  return { model: { ...model, id: `recorded:${modelId}` }, ...rest };
}
