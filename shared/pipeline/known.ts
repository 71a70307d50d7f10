import type { Known } from '../domain/memory.ts';
import type { Result } from '../domain/result.ts';
import { resolutionKey } from './keys.ts';
import type { Store } from './store.ts';

export async function knownOf(key: string, result: Result, store: Store): Promise<Known> {
  if (result.action === 'book' || result.orders.length === 0) return { key, result, taken: result.action === 'book' };
  return { key, result, taken: (await store.get(resolutionKey(result.result_id, 'entered'))) !== undefined };
}
