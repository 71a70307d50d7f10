import { parseArgs } from 'node:util';
import { draftOf, lintedDraft } from '../prompt/compile.ts';
import { edited } from '../prompt/edit.ts';
import { lockFaults } from '../prompt/lock.ts';
import { builtFiles, PROMPT_FOLDER, stalePaths, writeFiles } from '../prompt/project.ts';
import { note } from './terminal.ts';
import { UsageError } from './usage.ts';

export function build(args: string[]): number {
  const { values } = parseArgs({ args, options: { check: { type: 'boolean' } } });
  const draft = lintedDraft(PROMPT_FOLDER);
  const { version, sha, warning, fragments } = draft.prompt;
  const files = builtFiles(draft);
  if (!values.check) {
    writeFiles(files);
    note(
      warning ? `Built. Warning: ${warning}` : `Built version ${version} (${sha}) from ${fragments.length} fragments.`,
    );
    return 0;
  }
  const stale = stalePaths(files).map((path) => `${path} is stale. Run "freight-intake prompt build".`);
  const faults = [...lockFaults(PROMPT_FOLDER), ...stale, ...(warning ? [warning] : [])];
  faults.forEach(note);
  if (faults.length === 0) note(`YAML, constant and lock agree on version ${version} (${sha}).`);
  return faults.length === 0 ? 0 : 1;
}

export function edit(args: string[]): number {
  const options = { find: { type: 'string' }, replace: { type: 'string' }, expect: { type: 'string' } } as const;
  const { values, positionals: targets } = parseArgs({ args, options, allowPositionals: true });
  const { find, replace, expect = '' } = values;
  if (!find || replace === undefined || !/^[1-9]\d*$/.test(expect)) {
    throw new UsageError('"prompt edit" needs --find TEXT, --replace TEXT and --expect N, where N is 1 or more.');
  }
  if (find === replace) throw new UsageError('--find and --replace are the same, so nothing would change.');
  const before = draftOf(PROMPT_FOLDER).prompt.sha;
  const files = edited(PROMPT_FOLDER, { targets, find, replace, expected: Number(expect) });
  writeFiles(files);
  for (const path of Object.keys(files)) note(`Changed ${path}.`);
  if (draftOf(PROMPT_FOLDER).prompt.sha === before) note('Warning: only comments or layout changed, not the prompt.');
  return build([]);
}
