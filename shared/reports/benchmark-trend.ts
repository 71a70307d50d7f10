import type { Point } from '../benchmark/trend.ts';
import { counted, percent, shareOf } from './benchmark-figures.ts';
import { type Html, html } from './html.ts';

const PLOT = { left: 50, right: 1180, top: 44, bottom: 200 };
/** About the width of a version's label. */
const LABEL = 130;

const timeOf = ({ run_at }: Point): string => run_at.slice(0, 16).replace('T', ' ');
const harmsOf = (point: Point): number => point.wrong_bookings.count + point.dropped_orders.count;

export function trendRows(trend: Point[]): string[][] {
  const row = (point: Point): string[] => [
    timeOf(point),
    `${point.prompt_version} (${point.prompt_sha})`,
    point.model_id,
    `${point.cases} (${point.cases_sha})`,
    ...[point.without_result, point.wrong_bookings.count, point.dropped_orders.count].map(String),
    counted(point.booked_right),
    shareOf(point.fields.accuracy),
  ];
  return [
    ['Run (UTC)', 'Prompt', 'Model', 'Cases', 'No result', 'Wrong bookings', 'Dropped', 'Booked right', 'Fields'],
    ...trend.toReversed().map(row),
  ];
}

/** What sets a run apart from the one before it. */
function changeAt(point: Point, before?: Point): string | undefined {
  if (point.prompt_version !== before?.prompt_version) return `prompt ${point.prompt_version}`;
  if (point.prompt_sha !== before.prompt_sha) return `hash ${point.prompt_sha}`;
  if (point.model_id !== before.model_id) return 'other model';
  return point.cases_sha === before.cases_sha ? undefined : 'other cases';
}

export function trendChart(trend: Point[]): Html {
  const points = trend.filter((point) => point.booked_right.n > 0);
  const { left, right, top, bottom } = PLOT;
  const floor = Math.floor(Math.min(0.9, ...points.map((point) => point.booked_right.low)) * 10) / 10;
  const step = (right - left) / points.length;
  const x = (at: number): number => Math.round(left + (at + 0.5) * step);
  const y = (share = 0): number => Math.round(bottom - ((share - floor) / (1 - floor)) * (bottom - top));

  const grid = [floor, (floor + 1) / 2, 1].map(
    (share) => html`<path d="M${left} ${y(share)}H${right}" stroke="var(--line)"/>
<text x="${left - 6}" y="${y(share) + 4}" text-anchor="end">${percent(share).replace('.0', '')}</text>`,
  );
  // A label that would cover another goes a row lower; with no room left it stays a tooltip.
  const rowEnds = [0, 0];
  const changes = points.map((point, at) => {
    const change = changeAt(point, points[at - 1]);
    if (!change) return undefined;
    const edge = Math.round(left + at * step);
    const start = Math.min(edge + 4, right - 60);
    const row = rowEnds.findIndex((end) => end <= start);
    if (row >= 0) rowEnds[row] = start + LABEL;
    return html`<path d="M${edge} 4V${bottom}" stroke="var(--muted)" stroke-dasharray="3"><title>${change}</title></path>
${row >= 0 && html`<text x="${start}" y="${14 + row * 15}">${change}</text>`}`;
  });
  const dots = points.map((point, at) => {
    const { share, low, high } = point.booked_right;
    const colour = harmsOf(point) > 0 ? 'var(--bad)' : 'var(--link)';
    return html`<path d="M${x(at)} ${y(low)}V${y(high)}" stroke="${colour}" stroke-width="6" opacity=".2"/>
<circle cx="${x(at)}" cy="${y(share)}" r="5" fill="${colour}">
<title>${timeOf(point)}, prompt ${point.prompt_version}: ${counted(point.booked_right)}</title></circle>`;
  });
  const every = Math.ceil(LABEL / step);
  const dates = points.map(
    (point, at) =>
      (points.length - 1 - at) % every === 0 &&
      html`<text x="${x(at)}" y="${bottom + 20}" text-anchor="middle">${point.run_at.slice(5, 10)}</text>`,
  );
  const line = points.map((point, at) => `${x(at)},${y(point.booked_right.share)}`).join(' ');
  return html`<p class="muted">Bookable messages booked with every field right, with the 95% interval.
A run in red had a wrong booking or a dropped order.</p>
<svg viewBox="0 0 1200 228" role="img" aria-label="The trend; its figures are in the table of runs">
${grid}${changes}<polyline points="${line}" fill="none" stroke="var(--link)"/>${dots}${dates}</svg>`;
}
