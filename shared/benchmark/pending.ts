import type { Services } from '../pipeline/services.ts';
import type { Case } from './cases.ts';
import { around, play } from './play.ts';

export interface Request {
  id: string;
  request_sha: string;
  request: unknown;
}

export interface Pending {
  requests: Request[];
  /** Whether later messages of the case must wait for these answers. */
  isCutShort: boolean;
}

class Unanswered extends Error {}

/**
 * The requests of a case that no recorded line answers with a matching hash. A reply's request tells what became of
 * the message before it, so the case is followed only as far as the answers reach.
 */
export async function pendingOf(
  item: Case,
  services: Services,
  recorded: { id: string; request_sha?: string | null }[],
): Promise<Pending> {
  const requests: Request[] = [];
  const seen = new Set<string>();
  const model = around(services.model, async (question, ask) => {
    const id = question.messageId;
    const { request_sha, request } = services.model.request(question);
    const hashes = recorded.filter((line) => line.id === id).map((line) => line.request_sha);
    seen.add(id);
    if (hashes.includes(request_sha)) return ask();
    requests.push({ id, request_sha, request });
    if (hashes.length === 0 || hashes.some(Boolean)) throw new Unanswered();
    return ask();
  });
  try {
    await play(item, { ...services, model });
    return { requests, isCutShort: false };
  } catch (error) {
    if (!(error instanceof Unanswered)) throw error;
    return { requests, isCutShort: seen.size <= (item.earlier?.length ?? 0) };
  }
}
