import { mkdir, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';

/** Makes the folder too. */
export async function writeTo(path: string, text: string, flag: 'w' | 'wx' = 'w'): Promise<void> {
  await mkdir(dirname(path), { recursive: true });
  await writeFile(path, text, { flag });
}
