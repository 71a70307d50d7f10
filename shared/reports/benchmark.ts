import type { CaseRun, Run } from '../benchmark/run-file.ts';
import type { Rate } from '../benchmark/statistics.ts';
import { type Summary, summarise } from '../benchmark/summary.ts';
import type { Point } from '../benchmark/trend.ts';
import { isHarmful } from '../domain/scoring.ts';
import * as figures from './benchmark-figures.ts';
import { trendChart, trendRows } from './benchmark-trend.ts';
import { type Content, Html, html, htmlTable, page } from './html.ts';

const STYLE = new Html(`<style>
.tiles { display: grid; grid-template-columns: repeat(auto-fit, minmax(11rem, 1fr)); gap: 0 1rem; }
.tiles .card { margin-bottom: 0; }
.tiles b { display: block; font-size: 2rem; }
.sides { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(26rem, 100%), 1fr)); gap: 1.5rem; }
.sides td { overflow-wrap: anywhere; }
.sides pre { max-height: 28rem; margin-bottom: .75rem; overflow-y: auto; }
.card > :is(h2, h3):first-child { margin-top: 0; }
svg { width: 100%; min-width: 44rem; font-size: 12px; fill: var(--muted); }
</style>`);

const folded = (title: string, content: Content): Html =>
  html`<details class="card"><summary>${title}</summary>${content}</details>`;

function tiles(summary: Summary): Html {
  const tile = (name: string, value: Content, below: string, colour = '') =>
    html`<div class="card">${name}<b class="${colour}">${value}</b><span class="muted">${below}</span></div>`;
  const harm = (name: string, { count, n }: Rate) =>
    n === 0 ? tile(name, '-', 'in no case') : tile(name, count, `in ${n} cases`, count > 0 ? 'bad' : 'good');
  const share = (name: string, rate: Rate) => tile(name, figures.shareOf(rate), figures.counted(rate));
  return html`<div class="tiles">${[
    harm('Wrong bookings', summary.wrong_bookings),
    harm('Dropped orders', summary.dropped_orders),
    harm('Schema violations', summary.schema_violations),
    share('Booked, all fields right', summary.booked_right),
    share('Field accuracy', summary.fields.accuracy),
  ]}</div>`;
}

function failure({ verdict, item }: { verdict: string; item: CaseRun }): Html {
  const { id, why, error, score, reasons = [], parts = [] } = item;
  const faults = score?.faults.map(figures.faultRow) ?? [];
  const colour = isHarmful(score) ? 'bad' : 'warn';
  return html`<article class="card">
<h3>${id} <span class="badge ${colour}">${verdict}</span></h3>
<div class="sides"><div>
${faults.length > 0 && htmlTable([['Value', 'Outcome', 'Expected', 'Given'], ...faults])}
${reasons.map(({ code, path, message }) => html`<p><code>${code} ${path}</code> ${message}</p>`)}
${[error, figures.rerunLine(item)].map((line) => line && html`<p>${line}</p>`)}
${why && html`<p class="muted">The label: ${why}</p>`}
</div><div>
${parts.map(({ name, text }) => html`<div class="muted">${name}</div><pre dir="auto">${text}</pre>`)}
</div></div></article>`;
}

/** `trend` is oldest first, and ends with this run. */
export function benchmarkPage(run: Run, trend: Point[]): string {
  const summary = summarise(run);
  const failures = figures.failuresOf(run);
  const named = (title: string, ids: string[]) =>
    ids.length > 0 && html`<p class="muted">${title}: ${ids.join(', ')}</p>`;
  return page(
    `Benchmark of prompt ${run.prompt_version}`,
    html`${STYLE}
<p class="muted">${figures.describeRun(run)}. ${figures.LABELS}</p>
${figures.warningsOf(run, summary).map((warning) => html`<p class="card warn">${warning}</p>`)}
${tiles(summary)}
<section class="card"><h2>Trend</h2>${trendChart(trend)}
<details><summary>The runs</summary>${htmlTable(trendRows(trend))}</details></section>
<section class="card"><h2>This run</h2>${htmlTable(figures.headlineRows(summary))}
${figures.detailLines(summary).map((line) => html`<p>${line}</p>`)}
${named('Stopped by the checks', summary.caught)}${named('Held needlessly by the checks', summary.held_needlessly)}
</section>
${folded('By field', htmlTable(figures.fieldRows(summary)))}
${folded('By tag', htmlTable(figures.tagRows(summary)))}
<h2>Failures: ${failures.length}</h2>
${failures.map(failure)}`,
  );
}
