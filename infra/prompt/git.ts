import { spawnSync } from 'node:child_process';
import { basename, dirname } from 'node:path';

function git(cwd: string, ...args: string[]): string {
  const { status, stdout } = spawnSync('git', args, { cwd, encoding: 'utf8', maxBuffer: 2 ** 28 });
  return status === 0 ? stdout : '';
}

/** A file's text in each commit that `git log` lists with these options, newest first; '' where it was deleted. */
export function versionsOf(path: string, ...options: string[]): string[] {
  const [folder, name] = [dirname(path), basename(path)];
  const commits = git(folder, 'log', '--format=%H', '--no-patch', ...options, '--', name).split('\n');
  return commits.filter(Boolean).map((commit) => git(folder, 'show', `${commit}:./${name}`));
}
