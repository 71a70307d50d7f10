import { Html } from './html.ts';

export const STYLE = new Html(`<style>
:root { --mark: light-dark(#fff2c2, #4a4020); --lit: light-dark(#ffc933, #f5c542); }
nav { position: sticky; top: 0; z-index: 2; display: flex; flex-wrap: wrap; gap: .5rem; align-items: center;
  padding: .6rem 0; background: var(--page); }
nav button, nav input { padding: .35rem .8rem; border: 1px solid var(--line); border-radius: 6px;
  background: var(--card); color: inherit; font: inherit; }
nav button:enabled { cursor: pointer; }
nav button:disabled { opacity: .4; }
nav [aria-pressed=true] { border-color: var(--link); box-shadow: inset 0 0 0 1px var(--link); }
nav input { flex: 1; min-width: 14rem; }
.result { margin: .6rem 0; padding: 0; overflow: clip; }
.result > summary { display: flex; flex-wrap: wrap; gap: .2rem .75rem; align-items: baseline; padding: .7rem 1rem; }
.result[open] > summary { border-bottom: 1px solid var(--line); }
.result { overflow-wrap: anywhere; }
.result h2 { margin: 0; font-size: 1rem; }
.result h3 { margin: 0 0 .3rem; color: var(--muted); font-size: .8rem; }
.result h3 code { margin-left: .4rem; font-size: .75rem; }
.about { margin-left: auto; font-size: .85rem; }
.sides { display: grid; grid-template-columns: minmax(0, 1fr) minmax(0, 1fr); align-items: start;
  background: linear-gradient(to right, color-mix(in srgb, var(--page) 55%, transparent) 50%, transparent 50%); }
.message { position: sticky; top: 3.5rem; max-height: min(100vh - 8rem, 46rem); padding: 1rem; overflow-y: auto; }
.text { white-space: pre-wrap; unicode-bidi: plaintext; tab-size: 6; }
.message .text { margin-bottom: .8rem; font-size: .875rem; }
.outcome { padding: 1rem 1.25rem; }
.outcome > * { margin: 0 0 1rem; }
.outcome > :last-child { margin: 0; font-size: .85rem; }
.notice, .reply { padding: .6rem .8rem; border-left: 3px solid; border-radius: 0 6px 6px 0;
  background: color-mix(in srgb, currentColor 7%, transparent); }
.notice h3 { color: inherit; }
.notice ul { margin: 0; padding: 0; color: var(--ink); list-style: none; }
.notice li + li { margin-top: .3rem; }
.changes { color: var(--link); }
.reply { border-color: var(--line); }
.reply .text { user-select: all; }
.order + .order { padding-top: 1rem; border-top: 1px solid var(--line); }
dl { display: grid; grid-template-columns: 9rem minmax(0, 1fr); gap: .2rem .75rem; margin: .4rem 0; }
dt, .kind { color: var(--muted); }
dd { margin: 0; }
.stops { margin: .6rem 0; padding: 0; border-top: 1px solid var(--line); counter-reset: stop; }
.stops li { display: grid; grid-template-columns: 9rem minmax(0, 4fr) minmax(0, 3fr); gap: .75rem; padding: .5rem 0;
  border-bottom: 1px solid var(--line); counter-increment: stop; }
.kind::before { content: counter(stop) '. '; }
.raw { max-height: 14rem; overflow-y: auto; }
mark, .value { border-radius: 2px; background: var(--mark); color: inherit; cursor: pointer; }
.doubted { text-decoration: underline wavy var(--bad) 1px; text-underline-offset: 3px; }
.notice .doubted { text-decoration: none; }
.lit { background: var(--lit); color: #1b2330; box-shadow: 0 0 0 2px var(--lit); }
@media (max-width: 55rem) {
  body { padding: .75rem; }
  nav, .message { position: static; }
  .sides { display: block; background: none; }
  .message { max-height: 45vh; border-bottom: 1px solid var(--line); }
  dl, .stops li { grid-template-columns: 6.5rem minmax(0, 1fr); }
  .stops li > :last-child { grid-column: 2; }
}
@media print { nav { display: none; } .message { position: static; max-height: none; } }
</style>`);
