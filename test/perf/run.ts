// `npm run perf`: prints the tables of docs/performance.md.
import { execFileSync } from 'node:child_process';
import { cpus, loadavg, totalmem } from 'node:os';
import { parseArgs } from 'node:util';
import { startFakeAws } from './fake-aws.ts';
import { fixed, table } from './figures.ts';
import { environmentFor } from './handler-process.ts';
import { deployedNode, extractorOf, installPeers, synthesize } from './setup.ts';

// They are loaded after the install, as some need the tokenizer.
const SECTIONS = {
  race: 'Against the peers',
  checks: 'The checks',
  'command-line': 'The command line',
  'model-cost': 'Model cost',
  cache: 'The prompt cache',
  'aws-cost': 'AWS cost',
  wide: 'Large inputs',
  commands: 'Large environments',
  largest: "The function's size",
};
const USAGE = `Usage: npm run perf -- [SECTION…] [--rounds N] [--node PATH]\nSections: ${Object.keys(SECTIONS).join(', ')}`;

const { values, positionals } = parseArgs({
  strict: false,
  options: { rounds: { type: 'string', default: '15' }, node: { type: 'string' } },
});
const { rounds, node = deployedNode(), ...unknown } = values;
if (Object.keys(unknown).length > 0 || !(rounds >= 1) || positionals.some((name) => !Object.hasOwn(SECTIONS, name))) {
  console.error(USAGE);
  process.exit(2);
}

console.error('Installing the peers and synthesizing dev…');
installPeers();
// CDK asks for its account. The fake could not answer while this process waits, so it is given a closed port.
const stack = synthesize(environmentFor({ url: 'http://127.0.0.1:9' }));
const aws = await startFakeAws();
let tokens: Promise<object> | undefined;
const bench = {
  aws,
  node,
  stack,
  rounds: Number(rounds),
  extractor: extractorOf(stack),
  tokens() {
    tokens ??= import('./benchmark-tokens.ts').then(({ benchmarkTokens }) => benchmarkTokens());
    return tokens;
  },
};

const load = loadavg()[0];
const measured = [];
for (const name of positionals.length > 0 ? positionals : Object.keys(SECTIONS)) {
  console.error(`${SECTIONS[name]}…`);
  const { measure } = await import(`./${name}.ts`);
  measured.push({ title: SECTIONS[name], ...(await measure(bench)) });
}

const version = execFileSync(node, ['--version'], { encoding: 'utf8' }).trim();
const machine = `${cpus().length} cores of ${cpus()[0].model}, ${fixed(totalmem() / 2 ** 30)} GB, ${process.platform} ${process.arch}`;
console.log(`Node ${version} on ${machine}; medians of ${rounds} rounds; load ${fixed(load, 1)} at the start.\n`);
console.log(
  table(
    ['measure', 'target', 'measured', ''],
    measured.flatMap(({ targets = [] }) => targets),
    4,
  ),
);
for (const { title, text } of measured) console.log(`\n## ${title}\n\n${text}`);
process.exit();
