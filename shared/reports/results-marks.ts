import type { Part } from '../domain/mail.ts';
import type { Evidence, Result } from '../domain/result.ts';
import { type Content, type Html, html } from './html.ts';

/** A value and the words that it was read from carry the same number. */
export interface Marks {
  /** Shows a value, tied to its evidence if it has any. */
  value(path: string | undefined, shown: Content): Html;
  /** A part's text with every span marked. */
  text(part: Part): Content;
}

type Numbered = Evidence & { id: number };

/** Spans may overlap, so the text is cut at every edge and each piece names all the spans that cover it. */
function marked(text: string, spans: Numbered[]): Content {
  const edges = [...new Set([0, text.length, ...spans.flatMap(({ start, end }) => [start, end])])].sort(
    (a, b) => a - b,
  );
  const waiting = spans.toSorted((a, b) => b.start - a.start);
  let open: Numbered[] = [];
  return edges.slice(0, -1).map((edge, at) => {
    while (waiting.at(-1)?.start === edge) open.push(waiting.pop() as Numbered);
    open = open.filter(({ end }) => end > edge);
    const piece = text.slice(edge, edges[at + 1]);
    return open.length > 0 ? html`<mark data-ids="${open.map(({ id }) => id).join(' ')}">${piece}</mark>` : piece;
  });
}

export function marksOf({ evidence, reasons }: Result, parts: Part[]): Marks {
  const texts = new Map(parts.map(({ name, text }) => [name, text]));
  const all = new Map(Object.entries(evidence).map(([path, span], id) => [path, { ...span, id }]));
  // A message that is read anew may have other text, and a mark in the wrong place would vouch for the wrong words.
  const stands = ({ part, start, end, text }: Evidence): boolean =>
    start >= 0 && end - start === text.length && !!text && texts.get(part)?.slice(start, end) === text;
  const doubted = new Set(reasons.map((reason) => reason.path));

  return {
    value(path = '', shown) {
      const own = all.get(path);
      const doubt = doubted.has(path) && ' doubted';
      if (!own) return html`<bdi class="plain${doubt}">${shown}</bdi>`;
      const spans = [own, ...(own.inputs ?? []).flatMap((input) => all.get(input) ?? [])].filter(stands);
      const source = `${own.inputs ? 'Worked out from' : 'Read from'} ${own.part}: ${own.text}`;
      if (spans.length === 0) return html`<bdi class="plain${doubt}" title="${source}">${shown}</bdi>`;
      const ids = spans.map(({ id }) => id).join(' ');
      return html`<bdi class="value${doubt}" tabindex="0" data-ids="${ids}" title="${source}">${shown}</bdi>`;
    },
    text: ({ name, text }) =>
      marked(
        text,
        [...all.values()].filter((span) => span.part === name && stands(span)),
      ),
  };
}
