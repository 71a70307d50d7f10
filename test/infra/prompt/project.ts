import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished, vi } from 'vitest';
import { run } from '../../../infra/cli/prompt.ts';
import { CASES_FOLDER, PROMPT_FOLDER, writeFiles } from '../../../infra/prompt/project.ts';
import { type Fragments, filesWith } from './support.ts';

export const read = (path: string) => readFileSync(path, 'utf8');

export function writeFragments(changes?: Fragments): void {
  writeFiles(Object.fromEntries([...filesWith(changes)].map(([file, text]) => [`${PROMPT_FOLDER}/${file}`, text])));
}

export function writeCase(id: string, message: object, rest = {}): void {
  const labelled = { message: { id, ...message }, expected: { action: 'no_order' }, ...rest };
  writeFiles({ [`${CASES_FOLDER}/${id}.json`]: JSON.stringify(labelled) });
}

/** Makes a folder with a small prompt the current one, for the rest of the test. */
export function enterProject(changes?: Fragments): void {
  const [before, root] = [process.cwd(), mkdtempSync(join(tmpdir(), 'prompt-'))];
  process.chdir(root);
  onTestFinished(() => {
    process.chdir(before);
    rmSync(root, { recursive: true });
  });
  writeFragments(changes);
}

export function commit(): void {
  // In a git hook, these would point at the real repository.
  for (const name of Object.keys(process.env).filter((each) => each.startsWith('GIT_'))) vi.stubEnv(name, undefined);
  const settings = ['user.name=Test', 'user.email=test@desk.example', 'commit.gpgsign=false'].flatMap((s) => ['-c', s]);
  for (const args of [['init'], ['add', 'shared'], ['commit', '--no-verify', '-m', 'Change']]) {
    execFileSync('git', [...settings, ...args], { stdio: 'pipe' });
  }
}

/** Runs `freight-intake prompt …`. */
export async function prompt(...args: string[]) {
  const said = { out: '', err: '' };
  const log = vi.spyOn(console, 'log').mockImplementation((text) => {
    said.out += `${text}\n`;
  });
  const write = vi.spyOn(process.stderr, 'write').mockImplementation((text) => {
    said.err += text;
    return true;
  });
  try {
    const code = await run(args);
    return { code, ...said };
  } finally {
    log.mockRestore();
    write.mockRestore();
  }
}
