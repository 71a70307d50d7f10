import { parseArgs } from 'node:util';
import { declared, lintedDraft } from '../prompt/compile.ts';
import { describeChanges } from '../prompt/diff.ts';
import { PromptError } from '../prompt/finding.ts';
import { contentNamed } from '../prompt/history.ts';
import { LOCK_FILE, lockFaults, nextVersion, readLock } from '../prompt/lock.ts';
import { asJson, builtFiles, PROMPT_FOLDER, writeFiles } from '../prompt/project.ts';
import { printLines } from './prompt-print.ts';
import { graphFiles } from './prompt-review.ts';
import { note } from './terminal.ts';
import { UsageError } from './usage.ts';

export async function release(args: string[]): Promise<number> {
  const options = { major: { type: 'boolean' }, minor: { type: 'boolean' }, patch: { type: 'boolean' } } as const;
  const [step = 'minor', ...others] = Object.keys(parseArgs({ args, options }).values) as (keyof typeof options)[];
  if (others.length > 0) throw new UsageError('Give only one of --major, --minor and --patch.');
  const { sources, prompt } = lintedDraft(PROMPT_FOLDER);
  const faults = lockFaults(PROMPT_FOLDER);
  if (faults.length > 0) throw new PromptError(faults.join('\n'));

  const lock = readLock(PROMPT_FOLDER);
  const isNew = lock.at(-1)?.sha !== prompt.sha;
  const entry = { version: isNew ? nextVersion(lock, step) : prompt.version, sha: prompt.sha };
  const draft = declared(sources, entry);
  const lockFile = { [`${PROMPT_FOLDER}/${LOCK_FILE}`]: asJson(isNew ? [...lock, entry] : lock) };
  writeFiles({ ...(await graphFiles(draft)), ...builtFiles(draft), ...lockFile });
  const name = `version ${entry.version} (${entry.sha})`;
  note(isNew ? `Released ${name}. Commit ${PROMPT_FOLDER} and docs/prompts.` : `Nothing has changed since ${name}.`);
  return 0;
}

export function diff(args: string[]): number {
  const { positionals } = parseArgs({ args, allowPositionals: true });
  if (positionals.length > 2) throw new UsageError('"prompt diff" takes two versions at most.');
  const [before = readLock(PROMPT_FOLDER).at(-1)?.version, after] = positionals;
  if (!before) throw new PromptError('Nothing is released yet, so there is no version to compare with.');
  const lines = describeChanges(contentNamed(before), contentNamed(after));
  if (lines.length === 0) note('They are the same.');
  else printLines(lines);
  return 0;
}
