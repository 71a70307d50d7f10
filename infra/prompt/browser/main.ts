import { factFinder, triggersOnLanguage } from '../../../shared/domain/facts.ts';
import { EXAMPLE_DESK, type Mail, type Turn } from '../../../shared/domain/mail.ts';
import { selector } from '../../../shared/domain/select.ts';
import { loadLanguageOf } from '../../../shared/pipeline/language.ts';
import type { PageData } from '../page.ts';
import { firings } from '../plain-words.ts';
import { COLOURS, painter } from './drawing.ts';
import { details, fired, list } from './panels.ts';
import { pastedMail } from './pasted.ts';
import { type Focus, sceneOf, searcher } from './scene.ts';

const element = (id: string) => document.getElementById(id) as HTMLInputElement;
const boxes = (selector: string) => [...document.querySelectorAll<HTMLInputElement>(selector)];
const ticked = (name: string) => new Set(boxes(`[name=${name}]:checked`).map(({ value }) => value));

const data: PageData = JSON.parse(element('data').textContent);
const fragments = data.nodes.flatMap(({ fragment }) => fragment ?? []);
const findFacts = factFinder(fragments, triggersOnLanguage(fragments) ? await loadLanguageOf() : undefined);
const choose = selector(fragments);
const search = searcher(data.nodes);
const paint = painter(element('graph'), data.findings, pick);
const focus: Focus = { lit: new Set() };
let shown = data.nodes;

function redraw(): void {
  const edgeTypes = ticked('edge');
  const edges = data.edges.filter(({ type }) => edgeTypes.has(type));
  const scene = sceneOf({ nodes: shown, edges }, focus, element('only').checked);
  const hint = `${scene.nodes.length} of ${shown.length} nodes are drawn. Search, pick from the list, or try a mail.`;
  element('hint').textContent = scene.nodes.length < shown.length ? hint : '';
  paint(scene, focus);
}

function pick(id: string): void {
  const node = data.nodes.find((each) => each.id === id);
  if (!node) return;
  focus.picked = node;
  element('details').innerHTML = details(node, data).markup;
  element('details').scrollIntoView({ block: 'nearest' });
  redraw();
}

function filter(): void {
  const kinds = ticked('kind');
  shown = search(element('search').value).filter(({ kind }) => kinds.has(kind));
  element('list').innerHTML = list(shown, data).markup;
  redraw();
}

function tryMail(mail: Mail, turns: Turn[]): void {
  const facts = findFacts(mail, turns, EXAMPLE_DESK);
  const isEmpty = mail.parts.length + mail.files.length + turns.length === 0;
  const all = isEmpty ? [] : firings(fragments, choose(facts), facts);
  const unread = mail.unread.map(({ name }) => name);
  focus.lit = new Set(all.filter(({ state }) => state !== 'left out').map(({ id }) => id));
  element('fired').innerHTML = fired(all, unread).markup;
  redraw();
}

async function tryPasted(): Promise<void> {
  element('example').value = '';
  const fields = { from: element('from').value, subject: element('subject').value, body: element('body').value };
  const held: Turn = { resultId: '', receivedAt: '', parts: [], action: 'hold' };
  tryMail(await pastedMail(fields), element('answers').checked ? [held] : []);
}

function tryExample(): void {
  const example = data.examples.find(({ name }) => name === element('example').value);
  const texts = (name: RegExp) => example?.mail.parts.flatMap((part) => (name.test(part.name) ? part.text : [])) ?? [];
  element('from').value = texts(/^from$/).join('');
  element('subject').value = texts(/^subject$/).join('');
  element('body').value = texts(/^body$|^attachment:/).join('\n\n');
  element('answers').checked = Boolean(example?.turns.length);
  if (example) tryMail(example.mail, example.turns);
  else tryPasted();
}

for (const box of boxes('[name=kind], [name=edge]')) box.style.accentColor = COLOURS[box.value as keyof typeof COLOURS];
element('filters').addEventListener('input', filter);
element('mail').addEventListener('input', tryPasted);
element('example').addEventListener('change', tryExample);
document.addEventListener('click', ({ target }) => pick((target as HTMLElement).dataset.id ?? ''));
filter();
