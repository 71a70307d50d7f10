import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { contentOf } from '../../shared/pipeline/prompt.ts';
import { type Draft, moduleSource } from './compile.ts';
import { fragmentJsonSchema } from './schema.ts';

// All under the current folder.
export const PROMPT_FOLDER = 'shared/prompts';
/** All that the hash covers, so that git keeps the wording and the schema of every version. */
export const CONTENT_FILE = `${PROMPT_FOLDER}/prompt.content.json`;
/** Held-out cases must not steer the prompt, nor appear on its page. */
export const CASES_FOLDER = 'shared/benchmark/cases/tuning';
export const GRAPH_JSON = 'docs/prompts/prompt-graph.json';
export const GRAPH_PAGE = 'docs/prompts/prompt-graph.html';

/** Texts by path. */
export type Files = Record<string, string>;

export const asJson = (value: unknown): string => `${JSON.stringify(value, null, 2)}\n`;

export function builtFiles({ compiled, prompt }: Draft): Files {
  return {
    [`${PROMPT_FOLDER}/prompt.generated.ts`]: moduleSource(compiled),
    [CONTENT_FILE]: asJson({ sha: prompt.sha, ...contentOf(prompt) }),
    [`${PROMPT_FOLDER}/fragment.schema.json`]: asJson(fragmentJsonSchema()),
  };
}

export function stalePaths(files: Files): string[] {
  const onDisk = (path: string) => existsSync(path) && readFileSync(path, 'utf8').replaceAll('\r\n', '\n');
  return Object.keys(files).filter((path) => onDisk(path) !== files[path]);
}

/** A reader sees each file whole, old or new. One that is up to date is left alone, so that nothing rebuilds. */
export function writeFiles(files: Files): void {
  for (const path of stalePaths(files)) {
    const draft = join(dirname(path), `.${basename(path)}.${process.pid}`);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(draft, files[path] ?? '');
    renameSync(draft, path);
  }
}
