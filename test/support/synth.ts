import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { inject, vi } from 'vitest';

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

export function partsOf(template, folder = '') {
  /** The resources of a type whose logical id holds `name`, each as its properties with its `id`. */
  const all = (type, name = '') =>
    Object.entries(template.Resources)
      .filter(([id, { Type }]) => Type === `AWS::${type}` && id.includes(name))
      .map(([id, { Properties }]) => ({ id, ...Properties }));
  const one = (type, name) => all(type, name)[0];
  /** `name` is `Extractor` or `Benchmark`. */
  const bundleOf = (name) => join(folder, `asset.${one('Lambda::Function', name).Code.S3Key.replace('.zip', '')}`);
  return { template, all, one, bundleOf };
}
