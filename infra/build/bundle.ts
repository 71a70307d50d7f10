import { readdirSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { buildSha } from '../build-sha.ts';
import { PACKAGE_ROOT } from '../package-root.ts';

interface Manifest {
  main?: string;
  /** Every file that the bundles depend on, as it was before they were built. */
  stamps: [path: string, stamp: string][];
}

const MAIN = 'infra/cli/main.ts';
const DIST = join(PACKAGE_ROOT, 'dist');
/** These find their own files at run time, or are one large file already. */
const UNBUNDLED = ['aws-cdk-lib', 'esbuild', 'fauxqs', '@e965/xlsx', 'eld', 'unpdf'];
const DAY_MS = 86_400_000;

// Libraries written as CommonJS expect `require`.
const BANNER = `import { createRequire as _createRequire } from 'node:module';
const require = _createRequire(import.meta.url);`;

/** Builds dist/. Files are named by their content and put in place whole, so other processes can build or run meanwhile. */
export async function bundle(stampOf: (path: string) => string): Promise<Manifest> {
  const stamps = sources().map((path): [string, string] => [path, stampOf(path)]);
  const { outputFiles, metafile } = await build({
    absWorkingDir: PACKAGE_ROOT,
    entryPoints: [MAIN],
    entryNames: '[name]-[hash]',
    outdir: DIST,
    bundle: true,
    splitting: true,
    minify: true,
    format: 'esm',
    platform: 'node',
    target: 'node20',
    mainFields: ['module', 'main'],
    external: UNBUNDLED,
    alias: { 'node:http': './infra/build/http.cjs' },
    banner: { js: BANNER },
    define: { BUNDLED_BUILD_SHA: JSON.stringify(buildSha()) },
    metafile: true,
    write: false,
    logLevel: 'silent',
  });
  const main = Object.keys(metafile.outputs).find((path) => metafile.outputs[path]?.entryPoint === MAIN);
  const manifest = { main, stamps };
  for (const { path, contents } of outputFiles) putInPlace(path, contents);
  putInPlace(join(DIST, 'manifest.json'), JSON.stringify(manifest));
  removeOldBundles();
  return manifest;
}

/** Folders count too, as a new file changes `build_sha`. */
function sources(): string[] {
  const below = (folder: string): string[] => [
    folder,
    ...readdirSync(join(PACKAGE_ROOT, folder), { withFileTypes: true }).flatMap((entry) => {
      const path = `${folder}/${entry.name}`;
      if (entry.isDirectory()) return below(path);
      return /\.(c?js|ts)$/.test(path) ? path : [];
    }),
  ];
  return ['package.json', 'package-lock.json', 'node_modules/.package-lock.json'].concat(
    ['functions', 'infra', 'shared'].flatMap(below),
  );
}

function putInPlace(path: string, contents: string | Uint8Array): void {
  writeFileSync(`${path}.${process.pid}`, contents);
  renameSync(`${path}.${process.pid}`, path);
}

/** A command that is still running may load a chunk of an earlier build. */
function removeOldBundles(): void {
  for (const name of readdirSync(DIST).filter((name) => /-\w+\.js$/.test(name))) {
    const written = statSync(join(DIST, name), { throwIfNoEntry: false })?.mtimeMs ?? 0;
    if (written < Date.now() - DAY_MS) rmSync(join(DIST, name), { force: true });
  }
}
