import { stringify } from 'csv-stringify/sync';
import { type Order, pickupDayOf, type Stop } from '../../../shared/domain/order.ts';
import { codesOf, type Result } from '../../../shared/domain/result.ts';
import { plain } from '../terminal.ts';

export type Cell = string | number | undefined;

/** No cell can become a formula, also where the spreadsheet parts cells at semicolons. */
export function csvOf(rows: Cell[][]): string {
  const string = (text: string) => plain(text).replace(/;(?=[ "]*[=+\-@＝＋－＠])/g, ";'");
  return stringify(rows, { bom: true, record_delimiter: 'windows', escape_formulas: true, cast: { string } });
}

function placesOf(order: Order | undefined, wanted: Stop['type']): string | undefined {
  return order?.stops
    .filter(({ type }) => type === wanted)
    .map(({ company, street, postcode, city, country }) =>
      [company, street, postcode, city, country].filter(Boolean).join(', '),
    )
    .join(' / ');
}

const COLUMNS: Record<string, (result: Result, order?: Order) => Cell> = {
  result_id: ({ result_id }) => result_id,
  id: ({ id }) => id,
  received_at: ({ received_at }) => received_at,
  action: ({ action }) => action,
  intent: ({ intent }) => intent,
  order_id: (_, order) => order?.order_id,
  customer: (_, order) => order?.customer?.name,
  reference: (_, order) => order?.reference,
  pickup_date: (_, order) => order && pickupDayOf(order),
  pickup: (_, order) => placesOf(order, 'pickup'),
  delivery: (_, order) => placesOf(order, 'delivery'),
  quantity: (_, order) => order?.totals?.quantity,
  weight_kg: (_, order) => order?.totals?.weight_kg,
  ldm: (_, order) => order?.totals?.ldm,
  codes: ({ reasons }) => codesOf(reasons).join(' '),
  reasons: ({ reasons }) => reasons.map(({ message }) => message).join(' '),
  prompt_sha: ({ provenance }) => provenance.prompt_sha,
};

/** A heading, then a row for each order, and one for a result without any. */
export function rowsOf(results: Result[]): Cell[][] {
  const rowOf = (result: Result, order?: Order) => Object.values(COLUMNS).map((cell) => cell(result, order));
  const rows = results.flatMap((result) =>
    result.orders.length > 0 ? result.orders.map((order) => rowOf(result, order)) : [rowOf(result)],
  );
  return [Object.keys(COLUMNS), ...rows];
}
