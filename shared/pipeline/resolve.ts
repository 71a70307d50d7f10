import type { Resolution } from '../reading/arrival.ts';
import { resolutionKey } from './keys.ts';
import { resultOf } from './lookup.ts';
import type { Outcome, Services } from './services.ts';
import { putOnce } from './store.ts';

/** Stores a dispatcher's word on a result, or says why it cannot be. */
export async function resolve(
  { resolve: result_id, outcome, note }: Resolution,
  { store, now }: Services,
): Promise<Outcome | { rejected: string }> {
  const result = await resultOf(result_id, store);
  if (!result) return { rejected: `There is no result ${result_id} to resolve.` };
  if ((outcome === 'wrong') !== (result.action === 'book')) {
    const fitting = result.action === 'book' ? 'marked "wrong"' : '"entered" or "dismissed"';
    return { rejected: `The action of ${result_id} is ${result.action}, so it can only be ${fitting}.` };
  }
  const key = resolutionKey(result_id, outcome);
  const resolved = { result_id, outcome, prompt_sha: result.provenance.prompt_sha };
  const { written } = await putOnce(store, key, { ...resolved, note, resolved_at: now().toISOString() });
  return { key, fresh: written, resolved };
}
