import fc from 'fast-check';
import { DomUtils, parseDocument } from 'htmlparser2';
import { describe, expect, it } from 'vitest';
import { resultsPage } from '../../../shared/reports/results.ts';
import { CHROMIUM, launch } from '../../infra/prompt/browser.ts';

function anItem(text, spans = {}, more = {}) {
  const evidence = Object.entries(spans).map(([path, [start, end]]) => [
    path,
    { part: 'body', start, end, text: text.slice(start, end) },
  ]);
  const result = {
    id: 'mail',
    result_id: 'r',
    received_at: '2027-01-04T08:00:00Z',
    relates_to: [],
    action: 'book',
    intent: 'new_order',
    reasons: [],
    orders: [{ order_id: 'o', stops: [{ type: 'pickup', city: 'Köln' }], tail_lift: false, temperature_c: { min: 0 } }],
    evidence: Object.fromEntries(evidence),
    provenance: { prompt_version: '1.0.0', model_id: 'a-model', fragments: [] },
    ...more,
  };
  return { result, parts: [{ name: 'body', text }] };
}

const CITY = 'orders[0].stops[0].city';
const domOf = (item) => parseDocument(resultsPage([item], 'Results'));
const tags = (name, dom) => DomUtils.getElementsByTagName(name, dom);
const { textContent } = DomUtils;

describe('the results page', () => {
  it('shows the order, reasons, changes, reply and provenance', () => {
    const reasons = [{ code: 'missing_field', message: 'It lacks a date.' }];
    const item = anItem(
      'Hello',
      {},
      { action: 'hold', reasons, changes: [{ message: 'Now 12.' }], reply: 'Which day?' },
    );
    const shown = textContent(tags('main', domOf(item)));
    for (const text of [
      'Hello',
      'Köln',
      'Tail liftno',
      'min 0 °C',
      'It lacks a date.',
      'Now 12.',
      'Which day?',
      'a-model',
    ]) {
      expect(shown).toContain(text);
    }
  });

  it('marks each span exactly, however they overlap, and keeps the text whole', () => {
    const span = fc
      .tuple(fc.nat(29), fc.integer({ min: 1, max: 10 }))
      .map(([start, length]) => [start, start + length]);
    const text = fc.string({ unit: fc.constantFrom(...'ab <>&"\n'), minLength: 40, maxLength: 40 });
    const property = fc.property(text, fc.array(span, { maxLength: 6 }), (body, spans) => {
      const dom = domOf(anItem(body, { ...spans }));
      expect(textContent(DomUtils.getElements({ class: 'text' }, dom, true))).toBe(body);
      for (const [id, [start, end]] of spans.entries()) {
        const pieces = tags('mark', dom).filter(({ attribs }) => attribs['data-ids'].split(' ').includes(`${id}`));
        expect(textContent(pieces)).toBe(body.slice(start, end));
      }
    });
    fc.assert(property, { seed: 1, numRuns: 50 });
  });

  it('marks nothing where the text is no longer what the evidence quotes', () => {
    const item = { ...anItem('Köln', { [CITY]: [0, 4] }), parts: [{ name: 'body', text: 'Bonn' }] };
    expect(tags('mark', domOf(item))).toEqual([]);
  });

  it('keeps markup in a message as text', () => {
    const text = '"></script><img src=x>';
    const more = {
      id: text,
      summary: text,
      reply: text,
      orders: [{ order_id: text, stops: [{ type: 'pickup', city: text }] }],
    };
    const dom = domOf(anItem(text, { [CITY]: [0, text.length] }, more));
    expect(tags('img', dom)).toEqual([]);
    expect(textContent(tags('mark', dom))).toBe(text);
  });

  it.skipIf(!CHROMIUM)(
    'pages, filters and searches, and lights the words of a value (needs Chromium)',
    async () => {
      const terms = 'Terms\n'.repeat(200);
      const items = Array.from({ length: 60 }, (_, at) =>
        anItem(
          `${terms}Köln`,
          { [CITY]: [terms.length, terms.length + 4] },
          { id: `mail-${at}`, action: at < 55 ? 'book' : 'hold' },
        ),
      );
      const browser = await launch();
      try {
        const page = await browser.newPage();
        const shows = (range) => page.getByText(range, { exact: true }).waitFor();
        await page.setContent(resultsPage(items, 'Results'));
        await page.click('#next');
        await shows('26–50 of 60');
        await page.click('[data-action=hold]');
        await shows('1–5 of 5');
        await page.fill('#search', 'koln MAIL-57');
        await shows('1–1 of 1');
        expect(await page.textContent('.about')).toContain('mail-57');
        await page.hover('.value');
        expect(await page.textContent('mark.lit')).toBe('Köln');
        expect(await page.$eval('.message', (pane) => pane.scrollTop)).toBeGreaterThan(1000);
      } finally {
        await browser.close();
      }
    },
    60_000,
  );
});
