import { spawnSync } from 'node:child_process';
import { basename, dirname } from 'node:path';

function git(cwd: string, ...args: string[]): string {
  const { status, stdout } = spawnSync('git', args, { cwd, encoding: 'utf8', maxBuffer: 2 ** 28 });
  return status === 0 ? stdout : '';
}

/**
 * A file's text in each commit that changed it, newest first; with `naming`, only in those that brought or removed
 * those words. Outside a repository there is none.
 */
export function versionsOf(path: string, naming?: string): string[] {
  const [folder, name] = [dirname(path), basename(path)];
  const commits = git(folder, 'log', '--format=%H', ...(naming ? [`-S${naming}`] : []), '--', name).split('\n');
  return commits.flatMap((commit) => (commit && git(folder, 'show', `${commit}:./${name}`)) || []);
}
