import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { text } from 'node:stream/consumers';
import { environmentFor } from './handler-process.ts';
import { OUT } from './setup.ts';

export const LAUNCHER = resolve('infra/cli/launch.js');
const FILES = join(OUT, 'files');

export function saved(name, content) {
  const path = join(FILES, name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
  return path;
}

export const jsonLines = (values) => values.map((value) => `${JSON.stringify(value)}\n`).join('');

/** Runs Node with these arguments, and gives its wall time and what it printed. */
export async function timed({ node, aws }, args) {
  const start = performance.now();
  const child = spawn(node, args, { env: environmentFor(aws), stdio: ['ignore', 'pipe', 'pipe'] });
  const [stdout, stderr, [status]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
  if (status !== 0) throw new Error(`${args.join(' ')} failed:\n${stderr.slice(-2000)}`);
  return { ms: performance.now() - start, stdout, stderr };
}

/** Runs a command, and also gives its peak memory. */
export async function command(bench, args) {
  const { stderr, ...rest } = await timed(bench, [
    '--require',
    join(import.meta.dirname, 'usage.cjs'),
    LAUNCHER,
    ...args,
  ]);
  return { ...rest, ...JSON.parse(stderr.trim().split('\n').at(-1)) };
}
