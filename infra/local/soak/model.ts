import { messageSha } from '../../../shared/aws/converse-request.ts';
import { WORDING } from '../../../shared/domain/wording.ts';
import { type Backend, Refusal, type Said } from '../model-endpoint.ts';
import type { Schedule } from './faults.ts';
import { MARKER, type SoakMail } from './mails.ts';

const MALFORMED: Said[] = [
  { input: { summary: MARKER, orders: MARKER } },
  { content: [{ text: `I read the mail from ${MARKER}.` }] },
  { content: [], stopReason: 'malformed_tool_use' },
];

/**
 * Answers rightly unless the schedule says otherwise. `excused` gathers the mails that may end as `extraction_failed`:
 * the model ran out of tokens, broke the schema in its repair too, or failed twice.
 */
export function scriptedModel(mails: SoakMail[], schedule: Schedule): { backend: Backend; excused: Set<string> } {
  const bySha = new Map(mails.map((mail) => [messageSha(mail.id), mail]));
  const excused = new Set<string>();
  const failedOnce = new Set<string>();
  let malformed = 0;

  const backend: Backend = async ({ requestMetadata, messages = [] }) => {
    const mail = bySha.get(requestMetadata?.message_sha ?? '');
    if (!mail) throw new Refusal('The soak sent no such message.');
    const shown = JSON.stringify(messages);
    const answer = mail.answer(shown);
    switch (schedule.next(['answer'], mail.id)?.does) {
      case 'max_tokens':
        excused.add(mail.id);
        // The worst kind: it fits the schema, and a list has lost all orders but the first.
        return { input: { ...answer, orders: answer.orders?.slice(0, 1) }, stopReason: 'max_tokens' };
      case 'malformed':
        if (shown.includes(JSON.stringify(WORDING.repair).slice(1, -1))) excused.add(mail.id);
        return MALFORMED[malformed++ % MALFORMED.length] as Said;
      case 'model_error':
        (failedOnce.has(mail.id) ? excused : failedOnce).add(mail.id);
        throw new Refusal(`Failed at "${MARKER}".`, 'ModelErrorException', 424);
      default:
        return { input: answer };
    }
  };
  return { backend, excused };
}
