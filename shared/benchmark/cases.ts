import { readdir, stat } from 'node:fs/promises';
import { basename, join } from 'node:path';
import pMap from 'p-map';
import * as z from 'zod/mini';
import type { Desk } from '../domain/mail.ts';
import { Expected } from '../domain/scoring.ts';
import { sha } from '../pipeline/hash.ts';
import type { Store } from '../pipeline/store.ts';
import { BENCHMARK_FOLDERS } from './keys.ts';
import { BadInput, parseFile, readText } from './parse.ts';

/** A message in our JSON, or with `file` one that came as raw mail or a bare document. */
const CaseMessage = z.looseObject({
  id: z.optional(z.string()),
  received_at: z.optional(z.string()),
  file: z.optional(z.object({ name: z.optional(z.string()), base64: z.string() })),
});

export const CaseFile = z.object({
  tags: z.optional(z.array(z.string())),
  why: z.optional(z.string()),
  /** The desk that the message was written to, if it is not the one of the run. */
  desk: z.optional(z.object({ name: z.string(), domains: z.array(z.string()) })),
  /** A customer directory, as CSV. */
  customers: z.optional(z.string()),
  earlier: z.optional(z.array(CaseMessage)),
  message: CaseMessage,
  expected: Expected,
});

export type CaseMessage = z.infer<typeof CaseMessage>;
export type CaseFile = z.infer<typeof CaseFile>;
/** `sha` covers what decides the score, so a new tag or `why` leaves it the same case. */
export type Case = CaseFile & { id: string; sha: string };

export function parseCase(path: string, text: string): Case {
  const file = parseFile(CaseFile, text, `${path} is not a benchmark case`);
  const id = file.message.id ?? basename(path).replace(/\.json$/i, '');
  const message = { ...file.message, id };
  const earlier = file.earlier?.map((turn, i) => ({ ...turn, id: turn.id ?? `${id}-earlier-${i + 1}` }));
  return {
    ...file,
    earlier,
    message,
    id,
    sha: sha(JSON.stringify([file.desk, file.customers, earlier, message, file.expected])),
  };
}

export const isCaseName = (path: string): boolean => /\.json$/i.test(path) && !basename(path).startsWith('.');

async function filesAt(path: string): Promise<string[]> {
  const found = await stat(path).catch(() => undefined);
  if (!found) throw new BadInput(`There is no file or folder ${path}.`);
  if (!found.isDirectory()) return [path];
  const names = await readdir(path, { recursive: true });
  return names.filter(isCaseName).map((name) => join(path, name));
}

/** The cases in these files and folders, by id. A case that is found twice counts once. */
export async function loadCases(paths: string[]): Promise<Case[]> {
  const cases = new Map<string, Case>();
  for (const path of (await Promise.all(paths.map(filesAt))).flat()) {
    const found = parseCase(path, await readText(path));
    if ((cases.get(found.id) ?? found).sha !== found.sha) {
      throw new BadInput(`Two different cases have the id ${found.id}. One is ${path}.`);
    }
    cases.set(found.id, found);
  }
  if (cases.size === 0) throw new BadInput(`There are no cases (.json files) in ${paths.join(', ')}.`);
  return [...cases.values()].sort((a, b) => (a.id < b.id ? -1 : 1));
}

/** Adds the desk's own cases from the bucket. A broken one is a warning, and does not stop the others. */
export async function withDeskCases(
  given: Case[],
  store: Store,
  desk: Desk,
): Promise<{ cases: Case[]; warnings: string[] }> {
  const cases = [...given];
  const warnings: string[] = [];
  const keys = (await store.list(BENCHMARK_FOLDERS.cases)).filter(isCaseName);
  const texts = await pMap(keys, (key) => store.get(key), { concurrency: 8 });
  for (const [at, key] of keys.entries()) {
    try {
      const own = parseCase(key, texts[at] ?? '');
      // Senders reuse ids, so the desk's cases go by their file's name.
      const id = `desk/${key.slice(BENCHMARK_FOLDERS.cases.length).replace(/\.json$/i, '')}`;
      cases.push({ desk, ...own, id });
    } catch (error) {
      warnings.push((error as Error).message);
    }
  }
  return { cases, warnings };
}
