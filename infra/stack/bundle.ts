import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type BuildOptions, buildSync, type TransformOptions, transformSync } from 'esbuild';
import { buildSha } from '../build-sha.ts';
import { BUNDLED_CASES, PACKAGE_ROOT } from '../package-root.ts';

export type FunctionName = 'extract' | 'benchmark';

const ENV_CREDENTIALS = join(PACKAGE_ROOT, 'infra/stack/env-credentials.ts');

// Lambda runs Node 24. The tests run the same bundle on the oldest Node that the project supports.
const OUTPUT = {
  platform: 'node',
  target: 'node20',
  minifyWhitespace: true,
  minifyIdentifiers: true,
  logLevel: 'error',
} as const;

/** Bundles one entry point as the functions are bundled. */
export function writeBundle(options: BuildOptions & { outdir: string }): void {
  const { outputFiles } = buildSync({
    ...OUTPUT,
    bundle: true,
    minifySyntax: true,
    // Each lazy `import()` becomes a file of its own, so a parser is not even read until its format arrives.
    format: 'esm',
    splitting: true,
    outExtension: { '.js': '.cjs' },
    // Only the SDK's ES modules can be cut down to what is used.
    mainFields: ['module', 'main'],
    alias: { '@aws-sdk/credential-provider-node': ENV_CREDENTIALS, '@aws-sdk/token-providers': ENV_CREDENTIALS },
    ...options,
    write: false,
  });
  // esbuild splits only ES modules, but CommonJS starts sooner: an `import` of a built-in loads all that it exports.
  const asCommonJs: TransformOptions = {
    ...OUTPUT,
    format: 'cjs',
    supported: { 'dynamic-import': false },
    define: { 'import.meta.url': '__filename' },
  };
  mkdirSync(options.outdir, { recursive: true });
  for (const { path, text } of outputFiles) writeFileSync(path, transformSync(text, asCommonJs).code);
}

/** Writes a function's `index.cjs`, and all that it needs, with `promptSource` as its compiled prompt. */
export function bundle(name: FunctionName, promptSource: string, outdir: string): void {
  // A construct cannot wait, and esbuild takes no plugin unless it may. So the prompt is swapped in a copy.
  const copy = mkdtempSync(join(tmpdir(), 'freight-intake-'));
  try {
    for (const folder of ['functions', 'shared']) {
      cpSync(join(PACKAGE_ROOT, folder), join(copy, folder), {
        recursive: true,
        filter: (path) => path !== BUNDLED_CASES,
      });
    }
    writeFileSync(join(copy, 'shared/prompts/prompt.generated.ts'), promptSource);
    writeBundle({
      absWorkingDir: copy,
      nodePaths: createRequire(ENV_CREDENTIALS).resolve.paths('zod') ?? [],
      entryPoints: [`functions/${name}/index.ts`],
      define: { BUNDLED_BUILD_SHA: JSON.stringify(buildSha()) },
      outdir,
    });
    if (name === 'benchmark') cpSync(BUNDLED_CASES, join(outdir, 'cases'), { recursive: true });
  } finally {
    rmSync(copy, { recursive: true });
  }
}
