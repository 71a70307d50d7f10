/** So many of `n`, with the 95% interval of their share. Of nothing there is no share. */
export interface Rate {
  count: number;
  n: number;
  share?: number;
  low: number;
  high: number;
}

const Z = 1.959964;

/** Wilson's interval. Where observations come in clusters, `independent` is the number of clusters. */
export function rate(count: number, n: number, independent = n): Rate {
  if (n === 0) return { count, n, low: 0, high: 1 };
  const share = count / n;
  const prior = Z ** 2 / independent;
  const centre = (share + prior / 2) / (1 + prior);
  const reach = (Z * Math.sqrt((share * (1 - share) + prior / 4) / independent)) / (1 + prior);
  return { count, n, share, low: count === 0 ? 0 : centre - reach, high: count === n ? 1 : centre + reach };
}

/** McNemar's exact test, two-sided: the chance of a split this uneven if neither run is the better. */
export function mcNemar(fixed: number, broken: number): number {
  const flipped = fixed + broken;
  let logChance = -flipped * Math.LN2;
  let tail = 0;
  for (let k = 0; k <= Math.min(fixed, broken); k++) {
    tail += Math.exp(logChance);
    logChance += Math.log((flipped - k) / (k + 1));
  }
  return Math.min(1, 2 * tail);
}

export function percentile(values: number[], share: number): number | undefined {
  return values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1];
}

export function sum(values: number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

/** Numbers from 0 up to 1, the same for the same seed. */
export function seeded(seed: number): () => number {
  let state = seed;
  return () => {
    state = (state + 0x9e3779b9) | 0;
    const once = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
    const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
    return ((twice ^ (twice >>> 16)) >>> 0) / 2 ** 32;
  };
}
