import type { Order } from '../order.ts';
import type { Evidence } from '../result.ts';
import { MEASURES, type Stated } from '../stated.ts';

/** A sum, a product or the end of a week points to what it was worked out from. */
export function addComputed(evidence: Record<string, Evidence>, order: Order, stated: Stated, path: string): void {
  const derive = (target: string, inputs: string[]) => {
    const known = inputs.filter((input) => evidence[input]);
    const first = evidence[known[0] ?? ''];
    if (first) evidence[target] = { ...first, inputs: known };
  };
  const lines = stated.goods.map((_, i) => `${path}.goods[${i}]`);
  for (const [i, line] of lines.entries()) {
    if (stated.goods[i]?.weight_kg?.each) derive(`${line}.weight_kg`, [`${line}.weight_kg`, `${line}.quantity`]);
  }
  for (const measure of MEASURES) {
    if (order.totals?.[measure] && !stated.total[measure])
      derive(
        `${path}.totals.${measure}`,
        lines.map((line) => `${line}.${measure}`),
      );
  }
  for (const [i, stop] of order.stops.entries()) {
    if (stop.date_to && !stated.stops[i]?.date_to) derive(`${path}.stops[${i}].date_to`, [`${path}.stops[${i}].date`]);
  }
}
