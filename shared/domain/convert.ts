import { addDays } from './calendar.ts';
import { daysOf, type StopDays, walkDays } from './days.ts';
import type { Goods, Order, Stop, Totals } from './order.ts';
import { type Amount, MEASURES, type Measure, type Stated, type StatedLine, type StatedStop } from './stated.ts';

const POUND = 0.45359237;
const FACTORS: Record<string, number> = { t: 1000, lb: POUND, ton: 2000 * POUND, mm: 0.1, m: 100, in: 2.54, ft: 30.48 };

const round = (value: number, decimals: number): number => Math.round(value * 10 ** decimals) / 10 ** decimals;
const metric = (value: number, unit: string): number => round(value * (FACTORS[unit] ?? 1), unit in FACTORS ? 1 : 3);

/** A value that is not stated is left out, and so is a list or group with nothing in it. */
export function pruned<T extends object>(values: T): T {
  const isEmpty = (value: unknown) =>
    value === undefined || (typeof value === 'object' && Object.keys(value ?? {}).length === 0);
  return Object.fromEntries(Object.entries(values).filter(([, value]) => !isEmpty(value))) as T;
}

function amountOf(amount: Amount | undefined, quantity?: Amount): number | undefined {
  const times = amount?.each ? quantity?.value : 1;
  return amount?.value && times ? metric(amount.value * times, amount.unit) : undefined;
}

function stopOf(stated: StatedStop, { date, date_to }: StopDays): Stop {
  const { type, company, street, postcode, city, region, country, time_from, time_to, time_kind, reference } = stated;
  const isOvernight = time_kind === 'window' && time_from && time_to && time_to < time_from && time_to !== '00:00';
  return pruned({
    ...{ type, company, street, postcode, city, region, country, date },
    date_to: date_to ?? (date && isOvernight ? addDays(date, 1) : undefined),
    ...{ time_from, time_to, time_kind: (time_from ?? time_to) ? time_kind : undefined, reference },
  });
}

function goodsOf(line: StatedLine, stops: readonly StatedStop[]): Goods {
  const { description, quantity, dimensions, stackable } = line;
  const [length_cm, width_cm, height_cm] =
    dimensions?.values.map((value) => metric(value, dimensions.unit) || undefined) ?? [];
  const choice = (type: Stop['type'], index = -1) =>
    stops[index]?.type === type && stops.filter((stop) => stop.type === type).length > 1 ? index : undefined;
  return pruned({
    description,
    quantity: amountOf(quantity),
    package_type: quantity?.unit as Goods['package_type'],
    weight_kg: amountOf(line.weight_kg, quantity),
    ldm: amountOf(line.ldm),
    pallet_places: amountOf(line.pallet_places),
    ...{ length_cm, width_cm, height_cm, stackable },
    pickup_stop: choice('pickup', line.pickup_stop),
    delivery_stop: choice('delivery', line.delivery_stop),
  });
}

export const sumOf = (goods: readonly Goods[], measure: Measure): number =>
  round(
    goods.reduce((sum, line) => sum + (line[measure] ?? 0), 0),
    3,
  );

/** A sum that leaves out a line would be too small. */
function totalsOf(total: StatedLine, goods: readonly Goods[]): Totals {
  const sized = goods.filter((line) => MEASURES.some((measure) => line[measure]));
  const summed = (measure: Measure) => (sized.every((line) => line[measure]) && sumOf(sized, measure)) || undefined;
  const totals = MEASURES.map((measure) => [measure, amountOf(total[measure], total.quantity) ?? summed(measure)]);
  return pruned(Object.fromEntries(totals));
}

/** Does the arithmetic that the model is spared: units, sums and days. `received` is a day. */
export function orderOf(stated: Stated, customer: Order['customer'], received: string): Order {
  const { temperature, price } = stated;
  const days = walkDays(stated.stops, (day, after) => daysOf(day, received, after));
  const goods = stated.goods.map((line) => goodsOf(line, stated.stops));
  const celsius = (degrees?: number) =>
    degrees !== undefined && temperature?.unit === 'F' ? round((degrees - 32) / 1.8, 1) : degrees;
  const stops = stated.stops.map((stop, i) => stopOf(stop, days[i] ?? {}));
  return {
    order_id: '',
    ...pruned({ customer: customer && pruned(customer), reference: stated.reference }),
    stops,
    ...pruned({
      goods,
      totals: totalsOf(stated.total, goods),
      equipment: stated.equipment,
      temperature_c: pruned({ min: celsius(temperature?.min), max: celsius(temperature?.max) }),
      dangerous_goods: stated.hazards.map(pruned),
      container: pruned(stated.container),
      pallet_exchange: stated.pallet_exchange,
      tail_lift: stated.tail_lift,
      price:
        price &&
        pruned({
          amount: round(
            price.parts.reduce((sum, part) => sum + part),
            2,
          ),
          currency: price.currency,
        }),
      notes: stated.notes,
    }),
  };
}
