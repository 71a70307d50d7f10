import { Answer } from '../../domain/answer.ts';
import { decide, modelsOwn } from '../../domain/decide.ts';
import type { Part } from '../../domain/mail.ts';
import type { Decision } from '../../domain/result.ts';
import { type Expected, isHarmful, isPassed, score } from '../../domain/scoring.ts';
import { questionsFor } from '../../pipeline/extract.ts';
import { recall } from '../../pipeline/lookup.ts';
import type { Reading } from '../../pipeline/model.ts';
import type { Services } from '../../pipeline/services.ts';
import type { Case } from '../cases.ts';
import { around, play } from '../play.ts';
import type { Spoilt } from './corruption.ts';

/** A case with a right answer, read once so that thousands of wrong ones can be tried on it. */
export interface Subject {
  item: Case;
  answer: Answer;
  parts: Part[];
  evidence: Decision['evidence'];
  /** Whether the answer, unchecked, would be a wrong booking or a dropped order. */
  isHarmful(answer: Answer): boolean;
  /** Whether it still is after the checks. */
  escapes(spoilt: Spoilt): Promise<boolean>;
}

function harms(label: Expected, given: Decision): boolean {
  return given.action !== 'hold' && isHarmful(score(label, given));
}

function withWords(parts: Part[], { part, at, words }: NonNullable<Spoilt['added']>): Part[] {
  return parts.map((one) =>
    one.name === part ? { ...one, text: one.text.slice(0, at) + words + one.text.slice(at) } : one,
  );
}

/** Undefined unless the model's answer passes the case. */
export async function subjectOf(item: Case, shared: Services): Promise<Subject | undefined> {
  const readings = new Map<string | undefined, Reading<unknown>>();
  const recording = around(shared.model, async (_, ask) => {
    const reading = await ask();
    readings.set(reading.usage.request_sha, reading);
    return reading;
  });
  const { result, services } = await play(item, { ...shared, model: recording });
  const last = result?.provenance.request_sha;
  const answer = Answer.safeParse(readings.get(last)?.answer).data;
  const message = result && (await recall(result.result_id, services));
  if (!answer || !message || !isPassed(score(item.expected, result))) return undefined;

  const { mail: seen, chosen } = await questionsFor(message, services);
  const mail = { ...seen, parts: [...seen.parts, ...(result.provenance.transcripts ?? [])] };
  const { turns } = message;
  const { directory } = await services.controls();
  const context = { mail, turns, desk: services.desk, fragments: services.prompt.fragments, chosen, directory };
  const [checked, unchecked] = [decide(answer, context), modelsOwn(answer, mail)];
  // Labels leave some fields out, so a booking is also scored against the right answer's.
  const labels = [item.expected, { action: item.expected.action, orders: checked.orders }];

  /** What the desk remembers of earlier messages can still hold an answer that passed the checks. */
  async function withMemory(wrong: Answer): Promise<Decision> {
    const model = around(shared.model, async (question, ask) => {
      const { request_sha } = shared.model.request(question);
      const reading = readings.get(request_sha) ?? (await ask());
      return (request_sha === last ? { ...reading, answer: wrong } : reading) as Awaited<ReturnType<typeof ask>>;
    });
    return (await play(item, { ...shared, model })).result ?? checked;
  }

  return {
    item,
    answer,
    parts: [mail, ...turns].flatMap(({ parts }) => parts),
    evidence: Object.fromEntries(
      Object.entries(checked.evidence).filter(([, { part }]) => mail.parts.some(({ name }) => name === part)),
    ),
    isHarmful: (wrong) => harms({ action: item.expected.action, orders: unchecked.orders }, modelsOwn(wrong, mail)),
    async escapes({ answer: wrong, added }) {
      const edited = added ? { ...context, mail: { ...mail, parts: withWords(mail.parts, added) } } : context;
      const isWrong = (given: Decision) => labels.some((label) => harms(label, given));
      return (
        isWrong(decide(wrong, edited)) && (!item.earlier || added !== undefined || isWrong(await withMemory(wrong)))
      );
    },
  };
}
