import { type Order, pickupDayOf } from '../../shared/domain/order.ts';
import type { Result } from '../../shared/domain/result.ts';
import { table } from './terminal.ts';

const HEADINGS = ['MESSAGE', 'ACTION', 'CUSTOMER', 'REFERENCE', 'ROUTE', 'PICKUP', 'SIZE', 'WHY'];

/** A row for each order, and one for a message without any. */
export function resultTable(results: Result[]): string {
  return table([HEADINGS, ...results.flatMap(rowsOf)]);
}

function rowsOf({ id, action, intent, reasons, orders }: Result): string[][] {
  const why = action === 'no_order' ? intent : reasons.map(({ code, message }) => `${code}: ${message}`).join(' ');
  const [first = ['', '', '', '', ''], ...others] = orders.map(cellsOf);
  return [[id, action, ...first, why], ...others.map((cells) => ['', '', ...cells, ''])];
}

function cellsOf(order: Order): string[] {
  const { customer, reference = '', stops, totals = {}, container } = order;
  const route = stops.map(({ city, postcode, company }) => city ?? postcode ?? company ?? '?').join(' > ');
  const size = [
    totals.weight_kg && `${totals.weight_kg} kg`,
    totals.ldm && `${totals.ldm} ldm`,
    totals.pallet_places && `${totals.pallet_places} places`,
    container?.type,
    totals.quantity && `${totals.quantity} packages`,
  ].find(Boolean);
  return [customer?.name ?? '', reference, route, pickupDayOf(order) ?? '', size || ''];
}
