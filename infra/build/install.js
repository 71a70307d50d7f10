// Lets `npm start` and `npm test` be the first command in a fresh clone.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';

if (!existsSync('node_modules/.package-lock.json')) {
  const command = 'npm ci --include=dev --no-audit --no-fund --loglevel=error';
  process.exitCode = spawnSync(command, { shell: true, stdio: ['ignore', 'ignore', 'inherit'] }).status ?? 1;
}
