import { Html } from './html.ts';

/** Runs in the browser: paging, filters, and the light that ties a value to its words. */
export const SCRIPT = new Html(String.raw`<script type="module">
const $ = (id) => document.getElementById(id);
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const plain = (text) => text.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase();
const unpack = (id) => {
  const bytes = Uint8Array.from(atob($(id).textContent), (character) => character.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream('gzip'))).json();
};

const list = $('results');
const size = Number(list.dataset.size);
const index = unpack('index').then((rows) => rows.map(([action, words], at) => ({ action, words: plain(words), at })));
let [action, first, latest, open] = ['', 0, 0, true];

async function show(from) {
  const turn = ++latest;
  const terms = plain($('search').value).split(/\s+/);
  const found = (await index).filter(
    (row) => (!action || row.action === action) && terms.every((term) => row.words.includes(term)),
  );
  const packs = {};
  const cards = await Promise.all(found.slice(from, from + size).map(async ({ at }) => {
    const pack = Math.floor(at / size);
    packs[pack] ??= unpack('pack-' + pack);
    return (await packs[pack])[at % size];
  }));
  if (turn !== latest) return;
  first = from;
  list.innerHTML = cards.join('');
  fold();
  $('range').textContent = found.length ? from + 1 + '–' + (from + cards.length) + ' of ' + found.length : 'Nothing matches';
  $('back').disabled = from === 0;
  $('next').disabled = from + size >= found.length;
  scrollTo(0, 0);
}

function fold() {
  for (const card of all('.result')) card.open = open;
  $('fold').textContent = open ? 'Fold all' : 'Open all';
}

for (const button of all('[data-action]')) {
  button.onclick = () => {
    action = button.dataset.action;
    for (const other of all('[data-action]')) other.ariaPressed = other === button;
    show(0);
  };
}
$('search').oninput = () => show(0);
$('back').onclick = () => show(first - size);
$('next').onclick = () => show(first + size);
$('fold').onclick = () => { open = !open; fold(); };

let pinned;
function light(source) {
  for (const each of all('.lit')) each.classList.remove('lit');
  if (!source) return [];
  const ids = source.dataset.ids.split(' ');
  const others = all(source.matches('mark') ? '.value' : 'mark', source.closest('.result'))
    .filter((each) => each.dataset.ids.split(' ').some((id) => ids.includes(id)));
  for (const each of [source, ...others]) each.classList.add('lit');
  const pane = others[0]?.closest('.message');
  if (pane) {
    const [span, frame] = [others[0], pane].map((each) => each.getBoundingClientRect());
    const [top, bottom] = [Math.max(frame.top, 60), Math.min(frame.bottom, innerHeight)];
    if (span.top < top || span.bottom > bottom) pane.scrollBy(0, span.top - (top + bottom) / 2);
  }
  return others;
}
const sourceOf = (event) => event.target.closest('[data-ids]');
list.addEventListener('pointerover', (event) => light(sourceOf(event) ?? (pinned?.isConnected && pinned)));
list.addEventListener('focusin', (event) => light(sourceOf(event)));
list.addEventListener('click', (event) => {
  pinned = sourceOf(event);
  light(pinned)[0]?.scrollIntoView({ block: 'nearest' });
});
</script>`);
