import { existsSync, readFileSync } from 'node:fs';
import { contentOf, type PromptContent } from '../../shared/pipeline/prompt.ts';
import { draftOf } from './compile.ts';
import { PromptError } from './finding.ts';
import { versionsOf } from './git.ts';
import { readLock } from './lock.ts';
import { CONTENT_FILE, PROMPT_FOLDER } from './project.ts';

/** The prompt that had this hash: the one last built, or one from git. */
export function contentWith(sha: string): PromptContent | undefined {
  const mark = `{\n  "sha": ${JSON.stringify(sha)}`;
  const isIt = (text: string) => text.replaceAll('\r', '').startsWith(mark);
  const built = existsSync(CONTENT_FILE) ? readFileSync(CONTENT_FILE, 'utf8') : '';
  const text = isIt(built) ? built : versionsOf(CONTENT_FILE, '-m', `-S"${sha}"`).find(isIt);
  return text ? JSON.parse(text) : undefined;
}

/** By version or hash; with neither, the files as they stand. */
export function contentNamed(name?: string): PromptContent {
  if (name === undefined) {
    const { sources, prompt } = draftOf(PROMPT_FOLDER);
    const [fault] = sources.findings;
    if (fault) throw new PromptError(`${fault.file} does not load. Run "freight-intake prompt lint".`);
    return contentOf(prompt);
  }
  const lock = readLock(PROMPT_FOLDER);
  const sha = lock.find(({ version }) => version === name.replace(/^v/, ''))?.sha ?? /^[0-9a-f]{12}$/.exec(name)?.[0];
  const versions = lock.map(({ version }) => version).join(', ') || 'none yet';
  if (!sha) throw new PromptError(`There is no version ${name}. Give a prompt_sha, or a version: ${versions}.`);
  const content = contentWith(sha);
  if (content) return content;
  throw new PromptError(`No commit of ${CONTENT_FILE} holds ${name}. In a shallow clone, run "git fetch --unshallow".`);
}
