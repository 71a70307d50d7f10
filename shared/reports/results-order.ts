import type { Goods, Order, Stop } from '../domain/order.ts';
import { type Content, type Html, html } from './html.ts';
import type { Marks } from './results-marks.ts';

export const inWords = (code: string): string => code.replaceAll('_', ' ');

/** Lists what is there, with `between` among it. */
export function joined(items: Content[], between: Content = ' '): Content[] {
  return items
    .filter((item) => item && !(Array.isArray(item) && item.length === 0))
    .flatMap((item, at) => (at ? [between, item] : [item]));
}

export function facts(rows: Record<string, Content>): Html {
  const shown = Object.entries(rows).filter(([, value]) => joined([value]).length > 0);
  return html`<dl>${shown.map(([name, value]) => html`<dt>${name}</dt><dd>${value}</dd>`)}</dl>`;
}

const CODES = new Set(['equipment', 'package_type', 'time_kind']);
const NUMBER = new Intl.NumberFormat('en', { maximumFractionDigits: 3 });
const BREAK = html`<br>`;

/** Shows the fields of one object, each between the words that say what it is. */
function fieldsOf<T extends object>(marks: Marks, path: string, object: T | undefined) {
  return (key: keyof T & string, after = '', before = ''): Content => {
    const value = object?.[key];
    if (value === undefined) return undefined;
    let text = CODES.has(key) ? inWords(String(value)) : String(value);
    if (typeof value === 'boolean') text = value ? 'yes' : 'no';
    if (typeof value === 'number') text = NUMBER.format(value).replaceAll(',', '\u202f');
    return html`${before}${marks.value(`${path}.${key}`, text)}${after}`;
  };
}

function stopRow(stop: Stop, path: string, marks: Marks): Html {
  const field = fieldsOf(marks, path, stop);
  const place = joined([field('postcode'), field('city'), field('region'), field('country')]);
  const days = joined([field('date'), field('date_to', '', stop.date ? 'to ' : 'by ')]);
  const hours = joined([
    field('time_from', '', stop.time_to || stop.time_kind === 'appointment' ? '' : 'from '),
    field('time_to', '', stop.time_from ? 'to ' : 'by '),
    field('time_kind', ')', '('),
  ]);
  return html`<li><span class="kind">${inWords(stop.type)}</span>
<div>${joined([stop.company && html`<b>${field('company')}</b>`, field('street'), place], BREAK)}</div>
<div>${joined([days, hours, field('reference', '', 'Reference ')], BREAK)}</div></li>`;
}

function goodsLine(goods: Goods, path: string, marks: Marks): Content {
  const field = fieldsOf(marks, path, goods);
  const size = [field('length_cm'), field('width_cm'), field('height_cm')];
  const stop = (index: number | undefined, word: string): Content => index !== undefined && `${word} stop ${index + 1}`;
  return joined(
    [
      joined([field('quantity'), field('package_type')], ' × '),
      field('description'),
      field('weight_kg', ' kg'),
      field('ldm', ' ldm'),
      field('pallet_places', ' pallet places'),
      size.some(Boolean) && [
        joined(
          size.map((side) => side ?? '?'),
          ' × ',
        ),
        ' cm',
      ],
      field('stackable', '', 'stackable: '),
      joined([stop(goods.pickup_stop, 'from'), stop(goods.delivery_stop, 'to')]),
    ],
    ' · ',
  );
}

export function orderBlock(order: Order, index: number, count: number, marks: Marks): Html {
  const path = `orders[${index}]`;
  const field = fieldsOf(marks, path, order);
  const customer = fieldsOf(marks, `${path}.customer`, order.customer);
  const total = fieldsOf(marks, `${path}.totals`, order.totals);
  const degrees = fieldsOf(marks, `${path}.temperature_c`, order.temperature_c);
  const container = fieldsOf(marks, `${path}.container`, order.container);
  const price = fieldsOf(marks, `${path}.price`, order.price);
  const dangerous = (order.dangerous_goods ?? []).map((goods, at) => {
    const of = fieldsOf(marks, `${path}.dangerous_goods[${at}]`, goods);
    const known = joined(
      [of('un_number', '', 'UN '), of('class', '', 'class '), of('packing_group', '', 'packing group ')],
      ' · ',
    );
    return known.length > 0 ? known : 'yes, without details';
  });
  return html`<section class="order">
<h3>Order${count > 1 && ` ${index + 1} of ${count}`} <code class="muted">${order.order_id}</code></h3>
${facts({
  Customer: joined([customer('name'), customer('email'), customer('id')], ' · '),
  Reference: field('reference'),
})}
<ol class="stops">${order.stops.map((stop, at) => stopRow(stop, `${path}.stops[${at}]`, marks))}</ol>
${facts({
  Goods: joined(
    (order.goods ?? []).map((goods, at) => goodsLine(goods, `${path}.goods[${at}]`, marks)),
    BREAK,
  ),
  Total: joined(
    [
      total('quantity', ' packages'),
      total('weight_kg', ' kg'),
      total('ldm', ' ldm'),
      total('pallet_places', ' pallet places'),
    ],
    ' · ',
  ),
  Equipment: field('equipment'),
  Temperature: joined([degrees('min', ' °C', 'min '), degrees('max', ' °C', 'max ')], ' · '),
  'Dangerous goods': joined(dangerous, BREAK),
  Container: joined([container('number'), container('type'), container('booking', '', 'booking ')], ' · '),
  'Pallet exchange': field('pallet_exchange'),
  'Tail lift': field('tail_lift'),
  Price: joined([price('amount'), price('currency')]),
  Notes: field('notes'),
})}</section>`;
}
