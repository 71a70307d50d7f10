import { gzipSync } from 'node:zlib';
import { ACTIONS } from '../domain/result.ts';
import { type Html, html, page } from './html.ts';
import { type Item, keywordsOf, resultCard, TONES } from './results-card.ts';
import { inWords } from './results-order.ts';
import { SCRIPT } from './results-script.ts';
import { STYLE } from './results-style.ts';

const PAGE_SIZE = 25;

/** The browser unpacks only what it shows, so the number of results hardly slows it. */
function packed(id: string, data: unknown): Html {
  const bytes = gzipSync(JSON.stringify(data), { level: 3 });
  return html`<script type="application/gzip" id="${id}">${bytes.toString('base64')}</script>`;
}

function toolbar(items: Item[]): Html {
  const filters = ACTIONS.map((action) => {
    const count = items.filter(({ result }) => result.action === action).length;
    return html`<button data-action="${action}" aria-pressed="false">${inWords(action)} <b class="${TONES[action]}">${count}</b></button>`;
  });
  return html`<nav>
<button data-action="" aria-pressed="true">all <b>${items.length}</b></button>${filters}
<input id="search" type="search" aria-label="Search" placeholder="Customer, reference, city, date, reason or id">
<button id="fold">Fold all</button>
<span id="range" class="muted" role="status">1–${Math.min(PAGE_SIZE, items.length)} of ${items.length}</span>
<button id="back" disabled>Back</button><button id="next" ${items.length <= PAGE_SIZE && 'disabled'}>Next</button>
</nav>`;
}

/** Each message beside what was made of it. The first results also show where scripts do not run. */
export function resultsPage(items: Item[], title: string): string {
  if (items.length === 0) return page(title, html`<p class="muted">No results.</p>`);
  const cardsOf = (pack: number): Html[] => items.slice(pack * PAGE_SIZE, (pack + 1) * PAGE_SIZE).map(resultCard);
  const packs = Array.from({ length: Math.ceil(items.length / PAGE_SIZE) }, (_, pack) =>
    packed(`pack-${pack}`, cardsOf(pack).map(String)),
  );
  const index = packed(
    'index',
    items.map((item) => [item.result.action, keywordsOf(item)]),
  );
  return page(
    title,
    html`${STYLE}
<p class="muted">Point at a marked value to see the words that it was read from.</p>
${toolbar(items)}
<main id="results" data-size="${PAGE_SIZE}">${cardsOf(0)}</main>
${index}${packs}${SCRIPT}`,
  );
}
