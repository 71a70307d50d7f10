import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { inject, vi } from 'vitest';
import { partsOf } from '../../infra/local/template.ts';

const readJson = (path) => JSON.parse(readFileSync(path, 'utf8'));

/** Runs the app of cdk.json as the CDK's command line does. The first test file to ask does it for all. */
export async function synthesized(environment = 'dev') {
  const folder = join(inject('scratch'), 'cdk.out');
  const outcome = `${folder}.json`;
  if (mkdirSync(folder, { recursive: true })) {
    const { app, context } = readJson('cdk.json');
    const env = { ...process.env, CDK_OUTDIR: folder, CDK_CONTEXT_JSON: JSON.stringify(context) };
    const { status, stderr } = spawnSync(app, { shell: true, env, encoding: 'utf8' });
    writeFileSync(`${outcome}.draft`, JSON.stringify({ status, stderr }));
    renameSync(`${outcome}.draft`, outcome);
  }
  await vi.waitUntil(() => existsSync(outcome), { timeout: 100_000, interval: 100 });
  const { status, stderr } = readJson(outcome);
  if (status !== 0) throw new Error(`The synth failed:\n${stderr}`);
  return { folder, ...partsOf(readJson(join(folder, `${environment}.template.json`)), folder) };
}
