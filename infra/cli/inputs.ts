import { readdirSync, readFileSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import type { Delivery } from '../../shared/pipeline/services.ts';
import { LIMITS, pastBytes } from '../../shared/reading/limits.ts';
import { isObject, parseJson } from '../../shared/reading/message.ts';
import { decodeText, jsonTextOf } from '../../shared/reading/text.ts';
import { UsageError } from './usage.ts';

/** `source` is a path, with a line's or an item's number if the file holds several messages. */
export type Input = { source: string } & ({ delivery: Delivery } | { unread: string });

const STDIN = '-';
const NOT_JSON = 'This line is not JSON. Write one message a line.';
const CLUTTER = /^(\.|~\$|Thumbs\.db$|desktop\.ini$|__MACOSX$)/i;

/** The files that the paths stand for. A folder gives its files by name, 2 before 10. */
export function filesAt(paths: string[]): string[] {
  if (paths.length === 0) throw new UsageError('Name at least one file or folder, or - for standard input.');
  return paths.flatMap((path) => {
    if (path === STDIN) return path;
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats) throw new UsageError(`There is no file or folder ${path}.`);
    const files = stats.isDirectory() ? filesBelow(path) : [path];
    if (files.length === 0) throw new UsageError(`The folder ${path} holds no files.`);
    return files;
  });
}

function filesBelow(folder: string): string[] {
  const byName = new Intl.Collator('en', { numeric: true }).compare;
  return readdirSync(folder, { withFileTypes: true })
    .filter(({ name }) => !CLUTTER.test(name))
    .sort((a, b) => byName(a.name, b.name))
    .flatMap((entry) => (entry.isDirectory() ? filesBelow(join(folder, entry.name)) : join(folder, entry.name)));
}

/** Reads one file at a time. A file that cannot be read does not stop the others. */
export async function* inputsIn(files: string[]): AsyncGenerator<Input> {
  for (const file of files) {
    yield* await inputsOf(file).catch((error: Error) => [{ source: file, unread: error.message }]);
  }
}

async function inputsOf(file: string): Promise<Input[]> {
  const whole =
    file === STDIN ? { body: await buffer(process.stdin), enqueuedAt: new Date().toISOString() } : read(file);
  const isNamedLines = /\.(jsonl|ndjson)$/i.test(file);
  const text = (await jsonTextOf(whole.body)) ?? (isNamedLines ? await decodeText(whole.body) : '');
  const messages = messagesIn(text, isNamedLines);
  if (messages.length === 0) return [{ source: file, delivery: whole }];
  return messages.map(([at, body]) => ({
    source: `${file}:${at + 1}`,
    // On its own, a stray line would pass for the text of a mail.
    ...(/^\s*[[{"]/.test(body) ? { delivery: { body, enqueuedAt: whole.enqueuedAt } } : { unread: NOT_JSON }),
  }));
}

/** An undated message counts from its file's time, so that its request is the same in every run. */
function read(file: string): Delivery & { body: Buffer } {
  const { size, mtime } = statSync(file);
  if (size > LIMITS.unpackedBytes) throw new Error(`Not read: ${pastBytes(LIMITS.unpackedBytes, 'a file')}.`);
  return { body: readFileSync(file), name: basename(file), enqueuedAt: mtime.toISOString() };
}

/** The lines of JSON Lines or the items of a JSON list, with their indexes; none for any other text. */
function messagesIn(text: string, isNamedLines: boolean): [number, string][] {
  const jsonOf = (source: string): unknown => (parseJson(source) as { json?: unknown }).json;
  const whole = jsonOf(text);
  if (Array.isArray(whole) && whole.every(isObject)) return whole.map((item, at) => [at, JSON.stringify(item)]);
  if (whole !== undefined) return [];
  const lines = [...text.split(/\r\n?|\n/).entries()].filter(([, line]) => line.trim() !== '');
  return isNamedLines || isObject(jsonOf(lines[0]?.[1] ?? '')) ? lines : [];
}
