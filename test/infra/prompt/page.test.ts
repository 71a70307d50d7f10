import { pathToFileURL } from 'node:url';
import type { Browser, Page } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { GRAPH_PAGE } from '../../../infra/prompt/project.ts';
import { CHROMIUM, launch } from './browser.ts';
import { enterProject, prompt, writeCase } from './project.ts';
import type { Fragments } from './support.ts';

const MARKUP = '</script><!--<img src=x onerror="document.title=1">';

if (!CHROMIUM) console.warn('The graph page is not tested: no Chromium was found. Set CHROME_PATH.');

/** The nodes that the graph library holds, by its own selector. */
const drawn = (page: Page, selector: string) =>
  page.evaluate(
    (which) =>
      document
        .getElementById('graph')
        ._cyreg.cy.$(which)
        .map((each) => each.id()),
    selector,
  );

describe.skipIf(!CHROMIUM)('the graph page, in Chromium', () => {
  let browser: Browser;
  beforeAll(async () => {
    browser = await launch();
  });
  afterAll(() => browser.close());

  async function open(changes: Fragments) {
    enterProject(changes);
    writeCase('peas', { subject: MARKUP, body: 'Frozen peas' });
    await prompt('graph');
    const page = await browser.newPage({ offline: true, viewport: { width: 1500, height: 860 } });
    const troubles = [];
    page.on('pageerror', (error) => troubles.push(error.message));
    page.on('console', (message) => message.type() === 'error' && troubles.push(message.text()));
    page.on('request', (request) => request.isNavigationRequest() || troubles.push(request.url()));
    await page.goto(pathToFileURL(GRAPH_PAGE).href);
    await page.waitForSelector('#list h3');
    return { page, troubles };
  }

  it('lights what a mail fires, explains a fragment and filters, all offline', async () => {
    const german = { triggers_when: { language: ['de'] }, text: MARKUP };
    const { page, troubles } = await open({ 'knowledge/german': german });
    const lit = () => drawn(page, '.lit');

    await page.selectOption('#example', 'peas');
    expect(await lit()).toEqual(['base/desk', 'stages/new', 'sops/road', 'sops/reefer']);
    expect(await page.textContent('#fired')).toContain('mentions "frozen"');

    const text = Buffer.from('Bitte holen Sie morgen früh zwölf Paletten bei uns ab.').toString('base64');
    await page.fill(
      '#body',
      `From: a@acme.example\nSubject: AW: Ladung\nMIME-Version: 1.0\nContent-Transfer-Encoding: base64\n\n${text}`,
    );
    await expect.poll(lit).toEqual(['base/desk', 'stages/known', 'knowledge/german']);

    const position = await page.evaluate(() =>
      document.getElementById('graph')._cyreg.cy.getElementById('sops/reefer').renderedPosition(),
    );
    await page.click('#graph', { position });
    expect(await page.innerText('#details')).toMatch(
      /mentions "frozen" or "kühl".*about 4 tokens.*follows the cache point.*sops\/road\s+base\/desk.*Keep the sign/s,
    );

    await page.click('#list [data-id="knowledge/german"] >> nth=-1');
    expect(await page.textContent('#details pre')).toBe(MARKUP);

    await page.uncheck('[value=EXTENDS]');
    expect(await drawn(page, '[type="EXTENDS"]')).toEqual([]);
    expect(await drawn(page, '[type="REQUIRES"]')).toHaveLength(1);
    await page.uncheck('[value=trigger]');
    await page.fill('#search', 'KUHL');
    expect(await drawn(page, 'node')).toEqual(['sops/reefer']);
    expect(troubles).toEqual([]);
  });

  it('draws a part of a large prompt: what fires, and what is picked', async () => {
    const note = (n: number) => [`knowledge/note-${n}`, { triggers_when: { mentions: [`n${n}`] } }];
    const { page } = await open(Object.fromEntries(Array.from({ length: 100 }, (_, n) => note(n))));
    expect(await page.textContent('#hint')).toMatch(/^\d\d of 211 nodes/);
    await page.fill('#body', 'n98');
    await page.click('#list li > [data-id="knowledge/note-99"]:only-child');
    expect(await drawn(page, '[id^="knowledge"]')).toEqual(['knowledge/note-98', 'knowledge/note-99']);
  });

  it('shows findings on their nodes, a file that does not load included', async () => {
    const { page, troubles } = await open({ 'sops/road': 'id: sops/road\nparnet: base/desk' });
    expect(await drawn(page, '.error')).toEqual(['sops/road']);
    expect(await drawn(page, '.warning')).toEqual(['stages/known']);
    await page.click('#list [data-id="sops/road"]');
    expect(await page.innerText('#details')).toMatch(/road.yaml:2.*Did you mean "parent"/s);
    expect(troubles).toEqual([]);
  });
});
