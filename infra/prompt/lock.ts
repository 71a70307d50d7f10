import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod/mini';
import { PromptError } from './finding.ts';
import { versionsOf } from './git.ts';

export const LOCK_FILE = 'prompt.lock.json';

const Release = z.object({ version: z.string().check(z.regex(/^\d+\.\d+\.\d+$/)), sha: z.string() });
export type Release = z.infer<typeof Release>;

/** What a folder declares before its first release. */
export const UNRELEASED: Release = { version: '0.0.0', sha: 'unreleased' };

function parseLock(text: string): Release[] | undefined {
  try {
    return z.array(Release).parse(JSON.parse(text.trim() || '[]'));
  } catch {
    return undefined;
  }
}

/** Oldest first. The last entry is the declared version. */
export function readLock(folder: string): Release[] {
  const path = join(folder, LOCK_FILE);
  const lock = parseLock(existsSync(path) ? readFileSync(path, 'utf8') : '');
  if (!lock) throw new PromptError(`${path} is not a list of { version, sha }. Restore it from git.`);
  return lock;
}

export function nextVersion(lock: Release[], step: 'major' | 'minor' | 'patch'): string {
  const [major = 0, minor = 0, patch = 0] = (lock.at(-1) ?? UNRELEASED).version.split('.').map(Number);
  if (lock.length === 0 || step === 'major') return `${major + 1}.0.0`;
  return step === 'minor' ? `${major}.${minor + 1}.0` : `${major}.${minor}.${patch + 1}`;
}

/** Oldest first, since the file was last created: a fork starts its own numbering by deleting it in a commit. */
function committedReleases(folder: string): Release[] {
  const texts = versionsOf(join(folder, LOCK_FILE), '--first-parent').reverse();
  return texts.slice(texts.lastIndexOf('') + 1).flatMap((text) => parseLock(text) ?? []);
}

/** A version means one prompt for ever: stored results and benchmark runs name it. */
export function lockFaults(folder: string): string[] {
  const lock = readLock(folder);
  const first = new Map<string, string>();
  for (const { version, sha } of [...committedReleases(folder), ...lock]) first.set(version, first.get(version) ?? sha);
  return [...first].flatMap(([version, sha]) => {
    const now = lock.flatMap((entry) => (entry.version === version ? entry.sha : [])).join(' and ');
    if (now === sha) return [];
    const mend = 'An entry never changes: put it back, and release the change as a new version.';
    return `${LOCK_FILE} gave version ${version} the hash ${sha}, and now gives ${now || 'none'}. ${mend}`;
  });
}
