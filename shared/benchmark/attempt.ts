import { Answer } from '../domain/answer.ts';
import { modelsOwn } from '../domain/decide.ts';
import { type Expected, isPassed, type Score, score } from '../domain/scoring.ts';
import { partsOf, recall } from '../pipeline/lookup.ts';
import type { Services } from '../pipeline/services.ts';
import { StoppedShort } from './budget.ts';
import type { Case } from './cases.ts';
import { around, type Played, play } from './play.ts';
import { type Attempt, type Call, callOf } from './run-file.ts';

/** Enough for a long order; a sheet of a thousand rows would swell every run. */
const KEPT_CHARACTERS = 30_000;

/** Plays a case once and scores it. `explain` puts a failed call into words. */
export async function attempt(item: Case, services: Services, explain: (error: unknown) => string): Promise<Attempt> {
  const calls: Call[] = [];
  const answers = new Map<string | undefined, unknown>();
  const model = around(services.model, async ({ tool }, ask) => {
    const reading = await ask();
    calls.push(callOf(reading.usage));
    if (tool.name === services.prompt.tool.name) answers.set(reading.usage.request_sha, reading.answer);
    return reading;
  });
  try {
    const played = await play(item, { ...services, model });
    const answer = Answer.safeParse(answers.get(played.result?.provenance.request_sha)).data;
    return { calls, ...(await scored(item.expected, played, answer)) };
  } catch (error) {
    return error instanceof StoppedShort ? { calls } : { calls, error: explain(error) };
  }
}

async function scored(expected: Expected, played: Played, answer?: Answer): Promise<Omit<Attempt, 'calls'>> {
  const { result, rejected = '', services } = played;
  if (!result) return { score: score(expected), reasons: [{ code: 'rejected', message: rejected }] };
  const given = score(expected, result);
  const parts = isPassed(given) ? undefined : await partsOf(result, services);
  return {
    score: given,
    own: answer && (await ownScore(expected, answer, result.result_id, services)),
    reasons: result.reasons,
    parts: parts?.map(({ name, text }) => ({ name, text: text.slice(0, KEPT_CHARACTERS) })),
  };
}

async function ownScore(
  expected: Expected,
  answer: Answer,
  resultId: string,
  services: Services,
): Promise<Score | undefined> {
  const recalled = await recall(resultId, services);
  // Most reasons are code's to give, so the model is not marked on them.
  return recalled && score({ ...expected, reasons: undefined }, modelsOwn(answer, recalled.mail));
}
