import type { Part } from '../domain/mail.ts';
import { type Action, codesOf, type Result } from '../domain/result.ts';
import { type Content, type Html, html } from './html.ts';
import { marksOf } from './results-marks.ts';
import { facts, inWords, joined, orderBlock } from './results-order.ts';

export interface Item {
  result: Result;
  /** Every text that the result's evidence can point into. */
  parts: Part[];
}

export const TONES: Record<Action, string> = { book: 'good', hold: 'warn', no_order: 'muted' };

function headline({ result, parts }: Item): string {
  const [order] = result.orders;
  const route = order?.stops.map((stop) => stop.city ?? stop.company ?? '?').join(' → ');
  const more = result.orders.length > 1 && `${result.orders.length} orders`;
  const subject = parts.find((part) => part.name === 'subject')?.text;
  const title =
    [order?.customer?.name, route, more].filter(Boolean).join(' · ') || subject || result.summary || result.id;
  return title.slice(0, 200);
}

function provenanceOf({ provenance, ...result }: Result): Html {
  const { fragments, turns = [], transcripts, raw_answer, ...rest } = provenance;
  const code = (text: string | number): Html => html`<code>${text}</code>`;
  return html`<details><summary>Provenance <span class="muted">· prompt ${rest.prompt_version} · ${rest.model_id}</span></summary>
${facts({
  result_id: code(result.result_id),
  relates_to: joined(result.relates_to.map(code)),
  ...Object.fromEntries(
    Object.entries(rest).flatMap(([name, value]) => (value === undefined ? [] : [[name, code(value)]])),
  ),
  fragments: joined(
    fragments.map(({ id, sha }) => html`<code title="${sha}">${id}</code>`),
    ', ',
  ),
  turns: joined(turns.map(code)),
  raw_answer: raw_answer && html`<pre class="raw">${raw_answer}</pre>`,
})}</details>`;
}

function notice(title: string, tone: string, lines: Content[] = []): Content {
  return (
    lines.length > 0 &&
    html`<section class="notice ${tone}"><h3>${title}</h3><ul>${lines.map((line) => html`<li>${line}</li>`)}</ul></section>`
  );
}

export function resultCard(item: Item): Html {
  const { result } = item;
  const transcripts = (result.provenance.transcripts ?? []).filter(
    ({ name }) => !item.parts.some((part) => part.name === name),
  );
  const parts: Part[] = [...item.parts, ...transcripts];
  const marks = marksOf(result, parts);
  const codes = codesOf(result.reasons).map(inWords);
  const reasons = result.reasons.map(
    ({ code, path, message }) => html`<b>${marks.value(path, inWords(code))}</b> ${message}`,
  );
  return html`<details class="card result" open>
<summary><span class="badge ${TONES[result.action]}">${inWords(result.action)}</span>
<h2><bdi>${headline(item)}</bdi></h2><span class="${TONES[result.action]}">${codes.join(', ') || inWords(result.intent)}</span>
<span class="muted about"><bdi>${result.id}</bdi> · ${result.received_at.replace('T', ' ')}</span></summary>
<div class="sides"><div class="message" tabindex="0" role="region" aria-label="Message">${
    parts.length > 0
      ? parts.map(
          (part) => html`<h3><bdi>${part.name}</bdi> ${part.writtenAt}</h3><div class="text">${marks.text(part)}</div>`,
        )
      : html`<p class="muted">No text of this message is kept.</p>`
  }</div>
<div class="outcome">${result.summary && html`<p dir="auto">${result.summary}</p>`}
${notice('Why it is held', 'warn', reasons)}
${notice(
  'Changes',
  'changes',
  result.changes?.map((change) => change.message),
)}
${notice('Warnings', 'muted', result.warnings)}
${result.orders.map((order, at) => orderBlock(order, at, result.orders.length, marks))}
${result.reply && html`<section class="reply"><h3>Reply draft</h3><div class="text">${result.reply}</div></section>`}
${provenanceOf(result)}</div></div></details>`;
}

/** What the search box finds a result by. */
export function keywordsOf(item: Item): string {
  const { id, result_id, intent, reasons, orders } = item.result;
  const heads = item.parts
    .filter(({ name }) => name === 'from' || name === 'subject')
    .map(({ text }) => text.slice(0, 200));
  const ofOrders = orders.flatMap(({ order_id, customer, reference, container, stops }) => [
    ...[order_id, customer?.name, reference, container?.number],
    ...stops.flatMap(({ company, postcode, city, date }) => [company, postcode, city, date]),
  ]);
  const codes = [intent, ...reasons.map(({ code }) => code)].flatMap((code) => [code, inWords(code)]);
  return [...new Set([id, result_id, ...codes, ...heads, ...ofOrders])].join(' ');
}
