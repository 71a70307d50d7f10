import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { build } from 'esbuild';
import { fixed, medians, table, target, times } from './figures.ts';
import { OUT } from './setup.ts';

export async function measure({ node, rounds }) {
  const outfile = join(OUT, 'checks.mjs');
  const entryPoints = [join(import.meta.dirname, 'checks-timed.ts')];
  await build({ entryPoints, outfile, bundle: true, minify: true, platform: 'node', format: 'esm', external: ['eld'] });
  const ms = medians(times(rounds, () => JSON.parse(execFileSync(node, [outfile], { encoding: 'utf8' }))));
  return {
    targets: [target('the checks for a 2 KB mail', 'under 1 ms', `${fixed(ms.warm, 2)} ms`, ms.warm < 1)],
    text: table(
      ['the checks, for a mail of 2 KB', 'first', '31st to 100th', 'after 1,000'],
      [['ms', fixed(ms.first), fixed(ms.warm, 2), fixed(ms.hot, 2)]],
    ),
  };
}
