import { execSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { build } from 'esbuild';
import { parseAnswers } from '../../infra/local/recorded-answers.ts';
import { partsOf } from '../../infra/local/template.ts';
import { writeBundle } from '../../infra/stack/bundle.ts';
import { inSendingOrder, joinTexts } from '../../shared/domain/fragments.ts';
import { WORDING } from '../../shared/domain/wording.ts';
import { toolOf } from '../../shared/pipeline/prompt.ts';
import { COMPILED_PROMPT } from '../../shared/prompts/prompt.generated.ts';
import { bamlSource } from './peers/baml-source.js';
import { PeerAnswer } from './peers/schema.js';

export const OUT = resolve('out/perf');
export const PEERS = join(import.meta.dirname, 'peers');
export const CASES = 'shared/benchmark/cases';
export const ANSWERS = 'shared/benchmark/answers/large-model.jsonl';
/** The major version that is deployed. This package has its start-up snapshot, which some distributions leave out. */
const NODE = 'node@24.24.0';

/** A peer is given every fragment as one prompt. */
export const PEER_RULES = joinTexts(inSendingOrder(COMPILED_PROMPT.fragments));
export const PEER_SCHEMA = toolOf(WORDING.record, PeerAnswer).schema;

const run = (command, cwd = '.', env = {}) =>
  execSync(command, { cwd, env: { ...process.env, ...env }, encoding: 'utf8', stdio: 'pipe' }).trim();
const readJson = (path) => JSON.parse(readFileSync(path, 'utf8'));

export const recordedLines = () => parseAnswers(readFileSync(ANSWERS, 'utf8'));

export const deployedNode = () => run(`npx --yes ${NODE} -p process.execPath`);

/** The lock file lists BAML's addon for one platform only, which `npm ci` refuses. */
export function installPeers() {
  if (!existsSync(join(PEERS, 'node_modules')))
    run('npm install --no-save --ignore-scripts --no-audit --no-fund', PEERS);
}

export function synthesize(env) {
  const folder = join(OUT, 'cdk.out');
  rmSync(folder, { recursive: true, force: true });
  run(`npx cdk synth dev --quiet --output "${folder}"`, '.', env);
  return partsOf(readJson(join(folder, 'dev.template.json')), folder);
}

const entryIn = (folder) => join(folder, 'index.cjs');

export const extractorOf = (stack) => ({
  name: '**freight-intake**, whole pipeline',
  path: entryIn(stack.bundleOf('Extractor')),
  env: stack.variablesOf('Extractor'),
});

export function buildCallAndResult({ env }) {
  const outdir = join(OUT, 'call-and-result');
  rmSync(outdir, { recursive: true, force: true });
  writeBundle({ entryPoints: { index: join(import.meta.dirname, 'call-and-result.ts') }, outdir });
  return { name: "**freight-intake**, the peers' job only", path: entryIn(outdir), env };
}

/** Bundled as CDK's NodejsFunction does by default, with the SDK inside. The first is the empty handler. */
export async function buildPeers({ env: { MODEL_ID } }, aws) {
  const version = readJson(join(PEERS, 'package.json')).dependencies['@boundaryml/baml'];
  mkdirSync(join(PEERS, 'dist/baml_src'), { recursive: true });
  writeFileSync(join(PEERS, 'dist/baml_src/read.baml'), bamlSource(PEER_SCHEMA, version));
  run('npx baml-cli generate --from dist/baml_src', PEERS, { DO_NOT_TRACK: '1' });
  const http2 = { AWS_ENDPOINT_URL_BEDROCK_RUNTIME: aws.http2Url };
  const peers = [
    ['empty', 'empty handler'],
    ['sdk', 'plain AWS SDK', http2],
    ['vercel', 'Vercel AI SDK'],
    ['langchain', 'LangChain', http2],
    ['baml', 'BAML', { BAML_LOG: 'off', DO_NOT_TRACK: '1' }],
  ];
  await build({
    absWorkingDir: PEERS,
    entryPoints: peers.map(([file]) => `${file}.js`),
    outdir: 'dist',
    outExtension: { '.js': '.cjs' },
    bundle: true,
    platform: 'node',
    target: 'node24',
    // One zod, the peers' own, in the form that their libraries use.
    alias: { 'zod/mini': 'zod' },
    external: ['@boundaryml/baml'],
    define: { PEER_RULES: JSON.stringify(PEER_RULES), PEER_TOOL: JSON.stringify(WORDING.record) },
    logLevel: 'error',
  });
  return peers.map(([file, name, env]) => ({ name, path: join(PEERS, `dist/${file}.cjs`), env: { MODEL_ID, ...env } }));
}
