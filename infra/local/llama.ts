import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, renameSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { note } from '../cli/terminal.ts';
import type { LlamaModule } from './llama-types.ts';

const VERSION = '3.21.1';

/** node-llama-cpp's own name for its smallest build for this machine. */
const BUILD = `${process.platform}-${process.arch}`
  .replace('win32', 'win')
  .replace('darwin', 'mac')
  .replace('mac-arm64', 'mac-arm64-metal');

export const GPU = BUILD.endsWith('metal') ? 'metal' : false;

export const cacheFolder = (): string =>
  join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'freight-intake');

/** As a dependency it would add 700 MB, mostly GPU builds, to every install. So it is installed on first use. */
export async function loadLlama(): Promise<LlamaModule> {
  const folder = join(cacheFolder(), `node-llama-cpp-${VERSION}-${BUILD}`);
  if (!existsSync(folder)) install(folder);
  return import(pathToFileURL(createRequire(`${folder}/`).resolve('node-llama-cpp')).href);
}

function install(folder: string): void {
  note(`Installing node-llama-cpp ${VERSION} (about 80 MB, once) in ${folder}`);
  const unfinished = `${folder}.${process.pid}`;
  mkdirSync(unfinished, { recursive: true });
  const packages = `node-llama-cpp@${VERSION} @node-llama-cpp/${BUILD}@${VERSION}`;
  const command = `npm install ${packages} --prefix . --omit=optional --ignore-scripts --no-audit --no-fund --loglevel=error`;
  const { status } = spawnSync(command, { cwd: unfinished, shell: true, stdio: ['ignore', 'ignore', 'inherit'] });
  // Another process may have finished first.
  if (status === 0 && !existsSync(folder)) renameSync(unfinished, folder);
  rmSync(unfinished, { recursive: true, force: true });
  if (status !== 0) throw new Error('npm could not install node-llama-cpp, which runs the local model.');
}
