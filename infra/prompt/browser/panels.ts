import { type Content, type Html, html } from '../../../shared/reports/html.ts';
import type { Finding } from '../finding.ts';
import { settingsOf } from '../graph.ts';
import type { Firing } from '../plain-words.ts';
import type { View, ViewNode } from '../view.ts';

const MOST_UNFOLDED = 10;

const link = (id: string): Html => html`<button data-id="${id}">${id}</button>`;
const links = (ids: string[] = []): Html[] => ids.map((id) => html`${link(id)} `);
const row = (name: string, value: string | Content[] = ''): Content =>
  value.length > 0 && html`<dt>${name}</dt><dd>${value}</dd>`;

function findingItem({ id, severity, file, line, problem, mend }: Finding): Html {
  const place = html`<button data-id="${id}">${file}:${line}</button>`;
  return html`<li><b class="${severity === 'error' ? 'bad' : 'warn'}">${severity}</b> ${place} ${problem} ${mend}</li>`;
}

function ownContent({ fragment }: ViewNode): Content {
  if (!fragment) return '';
  const settings = settingsOf(fragment).filter(({ language = 'en' }) => language === 'en');
  const needs = fragment.must_collect && `${fragment.must_collect.join(', ')}, for ${fragment.applies_to} orders`;
  return html`${fragment.text && html`<pre>${fragment.text}</pre>`}
<dl>${row('Must collect', needs)}${settings.map(({ name, value }) => row(name, value))}</dl>`;
}

export function details(node: ViewNode, { nodes, edges, findings }: View): Html {
  const targets = (type: string) =>
    edges.flatMap((edge) => (edge.from === node.id && edge.type === type ? edge.to : []));
  const users = edges.filter(({ to }) => to === node.id).map(({ from }) => from);
  const ancestors = (node.inherits ?? []).flatMap((id) => nodes.find((each) => each.id === id) ?? []);
  return html`<h2>${node.id}</h2>
<ul>${findings.filter(({ id }) => id === node.id).map(findingItem)}</ul>
<dl>
${row('Sent', node.trigger)}
${node.fragment && row('Size', `about ${node.tokens} tokens`)}
${node.fragment && row('Cached', node.cached ? 'Yes: it is part of the prefix.' : 'No: it follows the cache point.')}
${row('Inherits', links(node.inherits))}
${row('Overrides', links(targets('OVERRIDES')))}
${row('Requires', links(node.fragment?.requires))}
${row('Conflicts with', links(targets('CONFLICTS_WITH')))}
${row('Named by', links([...new Set(users)]))}
${row('File', node.file)}
</dl>
${ownContent(node)}
${ancestors.map((each) => html`<details><summary>Inherited from ${each.id}</summary>${ownContent(each)}</details>`)}`;
}

export function list(shown: ViewNode[], { findings }: View): Html {
  const fragments = shown.filter(({ fragment }) => fragment);
  const ids = new Set(shown.map(({ id }) => id));
  const open = findings.filter(({ id }) => !id || ids.has(id));
  const folded = html`<details ${open.length <= MOST_UNFOLDED && 'open'}><summary>Lint findings: ${open.length}</summary>
<ul>${open.map(findingItem)}</ul></details>`;
  return html`${open.length > 0 && folded}
<h3>Fragments: ${fragments.length}</h3><ul>${fragments.map(({ id }) => html`<li>${link(id)}</li>`)}</ul>`;
}

export function fired(firings: Firing[], unread: string[]): Html {
  const group = (title: string, state: Firing['state']) => {
    const items = firings.filter((firing) => firing.state === state);
    const markup = items.map(({ id, why }) => html`<li>${link(id)} ${why}</li>`);
    return items.length > 0 && html`<h3>${title}</h3><ul data-state="${state}">${markup}</ul>`;
  };
  const cached = firings.filter(({ state }) => state === 'cached').map(({ id }) => id);
  const warning = html`<p class="warn">This page reads no attachments, and "prompt explain" does: ${unread.join(', ')}</p>`;
  return html`${unread.length > 0 && warning}${group('Sent with this mail', 'sent')}${group('Left out', 'left out')}
${cached.length > 0 && html`<h3>Sent with every mail</h3>${links(cached)}`}`;
}
