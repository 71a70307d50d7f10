import { execFile } from 'node:child_process';
import {
  cpSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  rmSync,
  statSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { expect, it, onTestFinished } from 'vitest';

const LAUNCHER = ['package.json', 'infra/build', 'infra/build-sha.ts', 'infra/package-root.ts', 'infra/cli/launch.js'];

it('builds on first use, even twice at once, and again after any change, but never otherwise', async () => {
  const root = mkdtempSync(join(tmpdir(), 'launch-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  for (const path of [...LAUNCHER, 'shared/pipeline/hash.ts']) cpSync(path, join(root, path), { recursive: true });
  mkdirSync(join(root, 'functions'));
  symlinkSync(resolve('node_modules'), join(root, 'node_modules'));
  writeFileSync(join(root, 'infra/cli/main.ts'), "import '../../shared/word.ts';");
  const say = (word) => {
    writeFileSync(join(root, 'shared/word.ts'), `process.stdout.write('${word}');`);
    utimesSync(join(root, 'shared/word.ts'), 0, 0);
  };
  const launch = async () => (await promisify(execFile)('node', [join(root, 'infra/cli/launch.js')])).stdout;
  const builtAt = () => statSync(join(root, 'dist/manifest.json')).mtimeMs;

  say('one');
  expect(await Promise.all([launch(), launch()])).toEqual(['one', 'one']);
  const first = builtAt();
  expect([await launch(), builtAt()]).toEqual(['one', first]);
  say('two');
  expect(await launch()).toBe('two');
  say("'");
  await expect(launch()).rejects.toMatchObject({ code: 1, stdout: '', stderr: expect.stringContaining('word.ts') });
  expect(readdirSync(join(root, 'dist')).filter((name) => name.startsWith('builder'))).toEqual([]);
});
