import { build } from 'esbuild';
import { expect, it } from 'vitest';

it('imports no parser until its format arrives', async () => {
  const { metafile } = await build({
    entryPoints: ['shared/reading/unwrap.ts', 'shared/reading/read.ts'],
    bundle: true,
    packages: 'external',
    platform: 'node',
    metafile: true,
    write: false,
    outdir: 'unused',
  });
  const eager = new Set(['shared/reading/unwrap.ts', 'shared/reading/read.ts']);
  for (const file of eager) {
    for (const { path, kind } of metafile.inputs[file]?.imports ?? []) if (kind !== 'dynamic-import') eager.add(path);
  }
  expect([...eager].filter((path) => !path.startsWith('shared/'))).toEqual(['zod/mini', 'node:buffer']);
});
