import { readdirSync, readFileSync } from 'node:fs';
import { join, sep } from 'node:path';
import { nameFor, sha } from '../shared/pipeline/hash.ts';
import { PACKAGE_ROOT } from './package-root.ts';

/** Set by the bundler, which spares the command line the reading of its sources. */
declare const BUNDLED_BUILD_SHA: string | undefined;

/** A hash of the code that decides and of the versions of its libraries. The prompt has a hash of its own. */
export function buildSha(): string {
  if (typeof BUNDLED_BUILD_SHA === 'string') return BUNDLED_BUILD_SHA;
  const read = (path: string) => readFileSync(join(PACKAGE_ROOT, path), 'utf8').replaceAll('\r\n', '\n');
  const sources = ['functions', 'shared']
    .flatMap((folder) =>
      readdirSync(join(PACKAGE_ROOT, folder), { recursive: true }).map((name) => `${folder}/${name}`),
    )
    .map((path) => path.replaceAll(sep, '/'))
    .filter((path) => path.endsWith('.ts') && !path.endsWith('.generated.ts'))
    .sort();
  const { dependencies } = JSON.parse(read('package.json'));
  return sha(nameFor(dependencies, ...sources.map((path) => [path, read(path)])));
}
