import { mkdir, readdir, readFile } from 'node:fs/promises';
import type { Archive } from '../../shared/benchmark/archive.ts';
import { BadInput } from '../../shared/benchmark/parse.ts';
import { UsageError } from './usage.ts';
import { writeTo } from './write-to.ts';

export function asWrongCall(error: unknown): never {
  throw error instanceof BadInput ? new UsageError(error.message) : error;
}

/** Tells whether the file was new. One that exists is left as it is. */
export function writeNew(path: string, text: string): Promise<boolean> {
  return writeTo(path, text, 'wx').then(
    () => true,
    (error: NodeJS.ErrnoException) =>
      error.code === 'EEXIST' && error.syscall === 'open' ? false : Promise.reject(error),
  );
}

/** It makes the folder at once, so that a run is not paid for and then lost. */
export async function archiveAt(path: string): Promise<Archive> {
  await mkdir(path, { recursive: true });
  return {
    folder: path.replace(/[\\/]*$/, '/'),
    store: {
      get: (key) => readFile(key, 'utf8'),
      putIfAbsent: writeNew,
      list: async (folder) => (await readdir(folder)).map((name) => folder + name).sort(),
    },
  };
}
