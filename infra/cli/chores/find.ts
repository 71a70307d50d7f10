import type { Result } from '../../../shared/domain/result.ts';
import { FOLDERS } from '../../../shared/pipeline/keys.ts';
import type { Environment } from '../environment.ts';
import { resultTable } from '../result-table.ts';
import { sinceOf } from './since.ts';
import { resultIdIn, resultsSince } from './stored.ts';

const SEARCHED_DAYS = 30;

export const ID_HELP = `ID is a result_id, its first eight or more digits, or the id of a message of the last ${SEARCHED_DAYS} days.`;

export const shortId = (resultId: string): string => resultId.slice(0, 12);

/** A table whose rows begin with an ID that the chores take. */
export function listing(results: Result[]): string {
  const labelOf = ({ result_id, id }: Result) => `${shortId(result_id)} ${result_id.startsWith(id) ? '' : id}`;
  return resultTable(results.map((result) => ({ ...result, id: labelOf(result) })));
}

/** The one result that a person means. Senders reuse ids, so it never picks among several. */
export async function findResultId(id: string, environment: Environment): Promise<string> {
  const found = await candidates(id.trim(), environment);
  if (found.length > 1) throw new Error([`${id} fits several results. Give one of these:`, ...found].join('\n'));
  if (!found[0]) throw new Error(`${environment.name} has nothing by the name ${id}. ${ID_HELP}`);
  return found[0];
}

async function candidates(id: string, environment: Environment): Promise<string[]> {
  const keys = /^[0-9a-f]{8,32}$/i.test(id) ? await environment.store.list(FOLDERS.messages + id.toLowerCase()) : [];
  if (keys.length > 0) return keys.map(resultIdIn);
  const bare = (name: string) => name.replace(/^<|>$/g, '');
  const named = await resultsSince(sinceOf(`${SEARCHED_DAYS}d`), environment, (result) => bare(result.id) === bare(id));
  return named.map(({ result_id }) => result_id);
}
