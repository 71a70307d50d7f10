import { exec } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { PACKAGE_ROOT } from '../../infra/package-root.ts';
import { startHub } from '../support/hub.ts';
import { tinyModel } from './tiny-model.ts';

// Tries the last commit as a stranger would get it. It needs the npm registry, but no model hub.

const OWN_RULE = 'Pallets from the harbour are always exchanged.';
const APP = `import { App, Stack } from 'aws-cdk-lib';
import { FreightIntake } from 'freight-intake';

const stack = new Stack(new App({ outdir: 'cdk.out' }), 'Orders', { env: { region: 'eu-central-1' } });
const desk = { name: 'Harbour Haulage', domains: ['harbour.example'] };
const intake = new FreightIntake(stack, 'Intake', { desk, promptFolder: 'shared/prompts' });
intake.bucket.bucketName satisfies string;
(stack.node.root as App).synth();

// @ts-expect-error The props have types.
export const wrong = () => new FreightIntake(stack, 'Wrong', { review: 'yes' });
`;

const work = mkdtempSync(join(tmpdir(), 'freight-intake-package-'));
const clone = join(work, 'clone');
const hub = await startHub(tinyModel());
const read = (...path: string[]) => readFileSync(join(...path), 'utf8');
const { devDependencies } = JSON.parse(read(PACKAGE_ROOT, 'package.json'));

async function sh(cwd: string, command: string): Promise<string> {
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^(npm_(?!config_(registry|cache))|NODE_ENV)/.test(name),
  );
  const env = { ...Object.fromEntries(inherited), HF_ENDPOINT: hub.url, XDG_CACHE_HOME: join(work, 'cache') };
  const { stdout } = await promisify(exec)(command, { cwd, env, maxBuffer: 1e8 }).catch((error) => {
    throw new Error(`${error.message}${error.stdout}`);
  });
  return stdout;
}

async function booksTheReference(folder: string): Promise<void> {
  const answer = JSON.parse(read(clone, 'test/fixtures/reference-answer.json'));
  writeFileSync(join(work, 'answers.jsonl'), JSON.stringify({ id: 'reference', answer }));
  const message = '../clone/test/fixtures/reference-message.json';
  const output = await sh(folder, `npx --no freight-intake extract ${message} --answers ../answers.jsonl --json`);
  expect(JSON.parse(output)).toMatchObject({ action: 'book', orders: [{ reference: '88213' }] });
}

beforeAll(() => sh(work, `git clone --quiet "${PACKAGE_ROOT}" clone`));
afterAll(() => {
  hub.close();
  rmSync(work, { recursive: true });
});

it('extracts in a fresh clone that was installed without scripts', async () => {
  await sh(clone, 'npm ci --ignore-scripts --no-audit');
  await booksTheReference(clone);
});

describe.each([
  { from: 'npm pack', type: 'module', spec: async () => `../clone/${(await sh(clone, 'npm pack --silent')).trim()}` },
  { from: 'a git URL', type: 'commonjs', spec: async () => `git+${pathToFileURL(clone)}` },
])('installed from $from in a $type project', ({ type, spec }) => {
  const app = join(work, type);

  beforeAll(async () => {
    mkdirSync(app);
    writeFileSync(join(app, 'package.json'), JSON.stringify({ private: true, type }));
    const tools = ['aws-cdk-lib', 'constructs', 'typescript', '@types/node'].map(
      (name) => `${name}@${devDependencies[name]}`,
    );
    await sh(app, `npm install --no-audit ${await spec()} ${tools.join(' ')}`);
  });

  it('books from a recorded answer', () => booksTheReference(app));

  it('installs, downloads and runs its default model with no further step', async () => {
    const output = await sh(app, 'npx --no freight-intake extract ../clone/examples/mail/1-pdf-order.eml --json');
    expect(JSON.parse(output).provenance).toMatchObject({
      model_id: expect.stringMatching(/^local:.+\.gguf$/),
      stop_reason: 'tool_use',
      schema_violations: 0,
    });
  });

  it("synthesizes a stranger's typed CDK app with its own prompt folder", async () => {
    cpSync(join(app, 'node_modules/freight-intake/shared/prompts'), join(app, 'shared/prompts'), { recursive: true });
    writeFileSync(
      join(app, 'shared/prompts/base/harbour.yaml'),
      `id: base/harbour\nparent: base/desk\ntext: ${OWN_RULE}\n`,
    );
    writeFileSync(join(app, 'app.ts'), APP);
    await sh(app, 'npx --no -- tsc app.ts --strict --skipLibCheck --module nodenext --types node && node app.js');

    expect(read(app, 'cdk.out/Orders.template.json')).toContain('Harbour Haulage');
    const bundles = readdirSync(join(app, 'cdk.out'), { recursive: true })
      .filter((path) => String(path).endsWith('.cjs'))
      .map((path) => read(app, 'cdk.out', String(path)));
    expect(bundles.filter((code) => code.includes(OWN_RULE))).toHaveLength(2);
    expect(bundles.filter((code) => code.includes('node-llama-cpp'))).toHaveLength(0);
  });
});
