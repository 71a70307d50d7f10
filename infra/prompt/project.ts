import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { CompiledPrompt } from '../../shared/domain/prompt.ts';
import { moduleSource } from './compile.ts';
import { fragmentJsonSchema } from './schema.ts';

// All under the current folder.
export const PROMPT_FOLDER = 'shared/prompts';
export const CASES_FOLDER = 'shared/benchmark/cases';
export const GRAPH_JSON = 'docs/prompts/prompt-graph.json';
export const GRAPH_PAGE = 'docs/prompts/prompt-graph.html';

/** Texts by path. */
export type Files = Record<string, string>;

export const asJson = (value: unknown): string => `${JSON.stringify(value, null, 2)}\n`;

export function builtFiles(compiled: CompiledPrompt): Files {
  return {
    [`${PROMPT_FOLDER}/prompt.generated.ts`]: moduleSource(compiled),
    [`${PROMPT_FOLDER}/fragment.schema.json`]: asJson(fragmentJsonSchema()),
  };
}

export function stalePaths(files: Files): string[] {
  const onDisk = (path: string) => existsSync(path) && readFileSync(path, 'utf8').replaceAll('\r\n', '\n');
  return Object.keys(files).filter((path) => onDisk(path) !== files[path]);
}

/** A reader sees each file whole, old or new. */
export function writeFiles(files: Files): void {
  for (const [path, text] of Object.entries(files)) {
    const draft = join(dirname(path), `.${basename(path)}.${process.pid}`);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(draft, text);
    renameSync(draft, path);
  }
}
