/** Markup that is safe to put in a page as it is. */
export class Html {
  constructor(readonly markup: string) {}

  toString(): string {
    return this.markup;
  }
}

export type Content = Html | string | number | false | null | undefined | readonly Content[];

const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;', "'": '&#39;' };

function render(content: Content): string {
  if (content instanceof Html) return content.markup;
  if (Array.isArray(content)) return content.map(render).join('');
  if (content === false || content === null || content === undefined) return '';
  return String(content).replace(/[&<>"']/g, (character) => ENTITIES[character] ?? character);
}

/** Escapes every value but `Html`. Lists are joined; `false`, `null` and `undefined` leave nothing. Quote attributes. */
export function html(markup: TemplateStringsArray, ...values: Content[]): Html {
  return new Html(markup.map((piece, index) => piece + render(values[index])).join(''));
}

export function htmlTable([heading = [], ...rows]: string[][]): Html {
  const cells = rows.map((row) => html`<tr>${row.map((cell) => html`<td dir="auto">${cell}</td>`)}</tr>`);
  return html`<table><tr>${heading.map((cell) => html`<th>${cell}</th>`)}</tr>${cells}</table>`;
}

const STYLE = new Html(`
:root { color-scheme: light dark;
  --page: light-dark(#f5f6f8, #14171c); --card: light-dark(#fff, #1d2128); --line: light-dark(#dde1e7, #343b46);
  --ink: light-dark(#1b2330, #e4e8ee); --muted: light-dark(#5b6676, #9ca7b6); --link: light-dark(#1558b8, #84b4fa);
  --good: light-dark(#136c3a, #6fd79b); --warn: light-dark(#8a5200, #f2bd62); --bad: light-dark(#b3261e, #ff9a92); }
* { box-sizing: border-box; }
body { max-width: 90rem; margin: 0 auto; padding: 1.5rem; background: var(--page); color: var(--ink);
  font: 15px/1.45 system-ui, sans-serif; }
h1 { margin: 0 0 .75rem; font-size: 1.5rem; }
h2 { font-size: 1.15rem; }
h3 { font-size: 1rem; }
a { color: var(--link); }
code, pre { font: 13px/1.5 ui-monospace, monospace; }
pre { margin: 0; white-space: pre-wrap; overflow-wrap: anywhere; }
summary { cursor: pointer; }
table { width: 100%; border-collapse: collapse; }
th, td { padding: .35rem .6rem; border-bottom: 1px solid var(--line); text-align: start; vertical-align: top; }
th { color: var(--muted); font-size: .85rem; font-weight: 600; }
.card { margin: 1rem 0; padding: 1rem; overflow-x: auto; border: 1px solid var(--line); border-radius: 8px;
  background: var(--card); }
.number { text-align: end; font-variant-numeric: tabular-nums; }
.muted { color: var(--muted); }
.good { color: var(--good); }
.warn { color: var(--warn); }
.bad { color: var(--bad); }
.badge { padding: .1rem .55rem; border-radius: 1rem; background: color-mix(in srgb, currentColor 13%, transparent);
  font-size: .85rem; font-weight: 600; white-space: nowrap; }
`);

/** A whole page that loads nothing from anywhere. `title` is also its heading. */
export function page(title: string, body: Content): string {
  return html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
  content="default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<title>${title}</title>
<style>${STYLE}</style>
</head>
<body>
<h1>${title}</h1>
${body}
</body>
</html>
`.markup;
}
