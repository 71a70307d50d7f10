import { getJson, type Store } from './store.ts';

/**
 * The last of the values at `keyAt(0)`, `keyAt(1)`…, which have no gaps, given that `known` exists.
 * It doubles its stride and then halves it, so a long chain costs a few reads and no listing.
 */
export async function lastOf<T>(
  store: Store,
  keyAt: (index: number) => string,
  known: number,
): Promise<{ index: number; value: T }> {
  let index = known;
  let absent = Number.POSITIVE_INFINITY;
  let value: T | undefined;
  for (let stride = 1; index + 1 < absent; stride *= 2) {
    const probe = Math.min(index + stride, Math.floor((index + absent) / 2));
    const found = await getJson<T>(store, keyAt(probe));
    if (found === undefined) absent = probe;
    else [index, value] = [probe, found];
  }
  value ??= await getJson<T>(store, keyAt(index));
  if (value === undefined) throw new Error(`${keyAt(index)} was deleted while it was being read`);
  return { index, value };
}
