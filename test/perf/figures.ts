export const sum = (values) => values.reduce((total, value) => total + value, 0);
export const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));
export const quantile = (values, share) => values.toSorted((a, b) => a - b)[Math.round((values.length - 1) * share)];
export const median = (values) => quantile(values, 0.5);

export const fixed = (value, digits = 0) =>
  value.toLocaleString('en', { minimumFractionDigits: digits, maximumFractionDigits: digits });
export const percent = (share, digits = 0) => `${fixed(share * 100, digits)}%`;
export const usd = (value, digits = 3) => `$${fixed(value, digits)}`;

/** The first `words` columns hold text, and the others figures. */
export function table(headings, rows, words = 1) {
  const rule = headings.map((_, i) => (i < words ? '---' : '--:'));
  return [headings, rule, ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

/** A row of the table of targets. */
export const target = (measure, wanted, measured, isMet) => [measure, wanted, measured, isMet ? 'met' : '**missed**'];

/** Samples each subject once a round, after a round that only fills the file cache, so that drift hits all alike. */
export async function interleaved(subjects, rounds, sample) {
  const samples = subjects.map(() => []);
  for (let round = 0; round <= rounds; round++) {
    for (const place of subjects.keys()) {
      const i = (place + round) % subjects.length;
      const taken = await sample(subjects[i]);
      if (round > 0) samples[i].push(taken);
    }
  }
  return samples;
}

/** The median of each figure. */
export const medians = (samples) =>
  Object.fromEntries(Object.keys(samples[0]).map((key) => [key, median(samples.map((sample) => sample[key]))]));

/** Each row's `runs` are pairs: at a tenth of its size, and in full. */
export function growth(measure, [what, outcome, ...ways], rows) {
  const both = (pair, key) => pair.map((run) => fixed(run[key])).join(' → ');
  const factors = rows.flatMap(({ name, runs }) =>
    runs.flatMap(([small, large]) => ['ms', 'mb'].map((key) => ({ name, factor: large[key] / small[key] }))),
  );
  const [worst] = factors.toSorted((a, b) => b.factor - a.factor);
  const measured = `at worst ${fixed(worst.factor, 1)}x (${worst.name})`;
  return {
    targets: [target(`ten times the ${measure}`, 'at most 10x the time and memory', measured, worst.factor <= 10)],
    text: table(
      [what, outcome, ...ways.flatMap((way) => [`${way} ms`.trim(), 'MB'])],
      rows.map(({ name, outcome, runs }) => [
        name,
        outcome,
        ...runs.flatMap((pair) => [both(pair, 'ms'), both(pair, 'mb')]),
      ]),
      2,
    ),
  };
}
