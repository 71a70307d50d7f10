// npm run bench:prompt. It prints the table in docs/prompts/README.md, and is not part of the tests.
import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { cpus, loadavg, tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { PACKAGE_ROOT } from '../../../infra/package-root.ts';
import { lintedDraft } from '../../../infra/prompt/compile.ts';
import { CASES_FOLDER, GRAPH_PAGE, PROMPT_FOLDER } from '../../../infra/prompt/project.ts';
import { CACHE } from '../../../infra/prompt/samples.ts';
import { composeTurn } from '../../../shared/domain/compose.ts';
import { joinTexts } from '../../../shared/domain/fragments.ts';
import { EXAMPLE_DESK as desk } from '../../../shared/domain/mail.ts';
import { selector } from '../../../shared/domain/select.ts';
import { CHROMIUM, launch } from './browser.ts';
import { generatedFragments, keyword } from './generated-fragments.ts';
import { aMail } from './support.ts';

const FILLER = 'Please collect 12 pallets, 7,400 kg, at Mühlenweg 5 in Kassel on Tuesday and deliver to Lyon. ';

/** Milliseconds for one call: the median of five rounds. */
async function timed(calls: number, work: (i: number) => unknown): Promise<string> {
  const rounds = [];
  while (rounds.length < 5) {
    const start = performance.now();
    for (let i = 0; i < calls; i++) {
      const result = work(i);
      if (result instanceof Promise) await result;
    }
    rounds.push((performance.now() - start) / calls);
  }
  return `${Number(rounds.sort((a, b) => a - b)[2].toPrecision(2))} ms`;
}

async function inBrowser(root: string, bodies: string[]) {
  let pasted = 0;
  const browser = await launch();
  const page = await browser.newPage();
  const painted = () => page.evaluate(() => new Promise((done) => requestAnimationFrame(() => setTimeout(done))));
  const figures = {
    'page: open': await timed(1, () => page.goto(pathToFileURL(join(root, GRAPH_PAGE)).href).then(painted)),
    'page: paste a mail': await timed(1, () => page.fill('#body', bodies[pasted++]).then(painted)),
    'page: search': await timed(2, (i) => page.fill('#search', `load-4${i}`).then(painted)),
  };
  await browser.close();
  return figures;
}

async function measure(count: number): Promise<Record<string, string>> {
  const root = mkdtempSync(join(tmpdir(), 'prompt-scale-'));
  for (const [file, text] of generatedFragments(count)) {
    mkdirSync(dirname(join(root, PROMPT_FOLDER, file)), { recursive: true });
    writeFileSync(join(root, PROMPT_FOLDER, file), text);
  }
  cpSync(join(PACKAGE_ROOT, CASES_FOLDER), join(root, CASES_FOLDER), { recursive: true });
  const { prompt } = lintedDraft(join(root, PROMPT_FOLDER));
  const bodies = Array.from({ length: 50 }, (_, i) => {
    const words = [0, 1, 2, 3].map((k) => keyword(((i * 37 + k * 23) % (count - 5)) * 4));
    return `${words.join(' ')} ${FILLER.repeat(25)}`.slice(0, 2048);
  });
  const mails = bodies.map((body) => aMail({ body }));
  const facts = await Promise.all(mails.map((mail) => prompt.facts(mail, [], desk)));
  const select = selector(prompt.fragments);
  const compose = async (mail) => composeTurn({ mail, turns: [], desk, chosen: await prompt.choose(mail, [], desk) });
  const command = (name: string) => () =>
    execFileSync(process.execPath, [join(PACKAGE_ROOT, 'infra/cli/launch.js'), 'prompt', name], {
      cwd: root,
      stdio: 'ignore',
    });
  const afresh = () => {
    rmSync(CACHE, { force: true });
    command('lint')();
  };
  const figures = {
    'fragments chosen for a mail, on average': String(facts.flatMap(select).length / facts.length),
    'choose and join, with the facts known': await timed(20_000, (i) => joinTexts(select(facts[i % 50]))),
    'the whole step: facts, choice and user turn': await timed(500, (i) => compose(mails[i % 50])),
    '`prompt lint`, first run after code or cases change': await timed(1, afresh),
    '`prompt lint`': await timed(1, command('lint')),
    '`prompt graph`': await timed(1, command('graph')),
    ...(CHROMIUM && (await inBrowser(root, bodies))),
  };
  rmSync(root, { recursive: true });
  return figures;
}

const [small, large] = [await measure(100), await measure(1000)];
console.log('| | 100 fragments | 1,000 fragments |\n|---|---|---|');
for (const name of Object.keys(small)) console.log(`| ${name} | ${small[name]} | ${large[name]} |`);
console.log(`\nNode ${process.version}, ${cpus().length} cores (${cpus()[0].model}), load ${loadavg()[0].toFixed(1)}`);
