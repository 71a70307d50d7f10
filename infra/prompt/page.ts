import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { build } from 'esbuild';
import { triggersOnLanguage } from '../../shared/domain/facts.ts';
import { Html, html, page } from '../../shared/reports/html.ts';
import { PACKAGE_ROOT } from '../package-root.ts';
import { EDGE_TYPES } from './graph.ts';
import type { Sample } from './samples.ts';
import type { View } from './view.ts';

export interface PageData extends View {
  examples: Sample[];
}

const LIBRARIES = ['cytoscape/dist/cytoscape.min.js', 'cytoscape-dagre'];

const STYLE = new Html(`
body { max-width: none; padding: 1rem; }
h1 { margin: 0; font-size: 1.25rem; }
h2 { margin: 0 0 .5rem; overflow-wrap: anywhere; }
h3 { margin: .9rem 0 .25rem; }
p { margin: .25rem 0 .6rem; }
ul { margin: 0; padding: 0; list-style: none; }
li { margin: .25rem 0; overflow-wrap: anywhere; }
main { display: grid; grid-template-columns: 20rem minmax(0, 1fr) 22rem; gap: .75rem; height: calc(100vh - 6.2rem); }
main > .card { margin: 0; overflow-y: auto; }
select, textarea, input:not([type=checkbox]) { width: 100%; margin-bottom: .4rem; padding: .3rem; font: inherit; }
textarea { font-size: 13px; }
fieldset { margin: 0; padding: 0; border: 0; font-size: .85rem; }
fieldset label { margin-right: .6rem; white-space: nowrap; }
button { margin-right: .3rem; padding: 0; border: 0; background: none; color: var(--link); font: inherit; text-align: start; cursor: pointer; }
#middle { display: flex; flex-direction: column; }
#graph { flex: 1; min-height: 20rem; margin-top: .5rem; border-radius: 6px; background: #fff; overflow: hidden; }
#fired, dl { font-size: .9rem; }
dl { display: grid; grid-template-columns: auto 1fr; gap: .25rem .75rem; }
dt { color: var(--muted); }
dd { margin: 0; overflow-wrap: anywhere; }
@media (max-width: 70rem) { main { grid-template-columns: minmax(0, 1fr); height: auto; } #graph { min-height: 70vh; } }
`);

/** The page's own script, with the product's code for choosing fragments inside it. */
async function script({ nodes }: View): Promise<string> {
  const { outputFiles } = await build({
    absWorkingDir: PACKAGE_ROOT,
    entryPoints: ['infra/prompt/browser/main.ts'],
    bundle: true,
    minify: true,
    write: false,
    format: 'esm',
    external: triggersOnLanguage(nodes.flatMap(({ fragment }) => fragment ?? [])) ? [] : ['eld/*'],
  });
  return outputFiles.map(({ text }) => text).join('');
}

const boxes = (name: string, values: Iterable<string>): Html[] =>
  [...values].map(
    (value) => html`<label><input type="checkbox" name="${name}" value="${value}" checked> ${value}</label> `,
  );

/** One file that works offline. The same prompt and examples give the same bytes. */
export async function graphPage(data: PageData): Promise<string> {
  const { resolve } = createRequire(import.meta.url);
  const libraries = LIBRARIES.map((name) => readFileSync(resolve(name), 'utf8').replace(/^\/\/# sourceMap.*/m, ''));
  const body = html`<style>${STYLE}</style>
<p class="muted">Version ${data.version}, hash ${data.sha}. The cached part has about ${data.prefix_tokens} tokens.</p>
<main>
<section class="card">
<h2>Try a mail</h2>
<select id="example" aria-label="Example"><option value="">Pick an example, or paste below</option>
${data.examples.map(({ name }) => html`<option value="${name}">${name}</option>`)}</select>
<div id="mail">
<input id="from" aria-label="From" placeholder="From">
<input id="subject" aria-label="Subject" placeholder="Subject">
<textarea id="body" rows="9" aria-label="Text" placeholder="The text, or a whole raw mail. It stays in this page."></textarea>
<label><input id="answers" type="checkbox"> It answers a held message</label>
</div>
<div id="fired" aria-live="polite"></div>
</section>
<section class="card" id="middle">
<div id="filters">
<input id="search" type="search" aria-label="Search" placeholder="Search names, triggers and text">
<fieldset aria-label="Kinds">${boxes('kind', new Set(data.nodes.map(({ kind }) => kind)))}
<label><input id="only" type="checkbox"> only what fires</label></fieldset>
<fieldset aria-label="Edges">${boxes('edge', EDGE_TYPES)}</fieldset>
</div>
<p id="hint" class="muted"></p>
<div id="graph" role="img" aria-label="The graph. The list beside it holds the same fragments."></div>
</section>
<section class="card"><div id="details"></div><div id="list"></div></section>
</main>
<script id="data" type="application/json">${new Html(JSON.stringify(data).replaceAll('<', '\\u003c'))}</script>
${libraries.map((library) => html`<script>${new Html(library)}</script>\n`)}
<script type="module">${new Html(await script(data))}</script>`;
  return page('Which rules apply to a mail', body);
}
