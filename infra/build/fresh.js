import { createRequire } from 'node:module';

// An `import` of node:fs would load its streams and promises too, which is a tenth of the time that --help takes.
const require = createRequire(import.meta.url);
const { existsSync, readFileSync, rmSync, statSync } = require('node:fs');
const { fileURLToPath } = require('node:url');

const ROOT = new URL('../../', import.meta.url);
const ROOT_PATH = fileURLToPath(ROOT);
const MANIFEST = new URL('dist/manifest.json', ROOT);

/** Any write moves a file's ctime, even one that restores its size and mtime. */
function stampOf(path) {
  const stats = statSync(ROOT_PATH + path, { throwIfNoEntry: false });
  return `${stats?.size} ${stats?.ctimeMs}`;
}

function isFresh({ stamps }) {
  // An installed package comes built, and unpacking has changed every stamp.
  return /\/node_modules\/[^/]+\/$/.test(ROOT.pathname) || stamps.every(([path, stamp]) => stampOf(path) === stamp);
}

async function rebuild() {
  const { build } = await import('esbuild');
  const builder = new URL(`dist/builder-${process.pid}.js`, ROOT);
  const options = { bundle: true, format: 'esm', platform: 'node', packages: 'external', absWorkingDir: ROOT_PATH };
  await build({ ...options, entryPoints: ['infra/build/bundle.ts'], outfile: fileURLToPath(builder) });
  const { bundle } = await import(builder).finally(() => rmSync(builder));
  return bundle(stampOf);
}

/** The URL of the command line's bundle, built from the sources as they are now. */
export async function freshBuild() {
  const last = existsSync(MANIFEST) && JSON.parse(readFileSync(MANIFEST, 'utf8'));
  const { main } = last && isFresh(last) ? last : await rebuild();
  return new URL(main, ROOT);
}
