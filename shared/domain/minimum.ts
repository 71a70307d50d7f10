import type { Order, Stop } from './order.ts';

export const ORDER_KINDS = ['any', 'reefer', 'container', 'dangerous_goods'] as const;
export type OrderKind = (typeof ORDER_KINDS)[number];

/** Something that an order lacks: a path within the order, and its name in plain words. */
export type Gap = [path: string, what: string];

const lacking = (present: unknown, ...gap: Gap): Gap[] => (present ? [] : [gap]);

function placeGaps({ stops }: Order, type: Stop['type']): Gap[] {
  if (!stops.some((stop) => stop.type === type)) return [['stops', `a ${type}`]];
  return stops.flatMap((stop, i) =>
    stop.type === type
      ? [
          ...lacking(stop.street ?? stop.company, `stops[${i}].street`, `the ${type}'s street or company`),
          ...lacking(stop.city ?? stop.postcode, `stops[${i}].city`, `the ${type}'s city or postcode`),
          ...lacking(stop.country, `stops[${i}].country`, `the ${type}'s country`),
        ]
      : [],
  );
}

function dateGaps({ stops }: Order): Gap[] {
  const first = stops.findIndex((stop) => stop.type === 'pickup');
  return lacking(first < 0 || stops[first]?.date || stops[first]?.date_to, `stops[${first}].date`, 'the pickup date');
}

function hasSize({ totals, goods = [], container }: Order): boolean {
  const sized = goods.some((line) => line.weight_kg ?? line.ldm ?? line.pallet_places);
  const pallets = goods.some((line) => line.package_type === 'pallet' && line.quantity);
  return sized || pallets || Boolean(totals?.weight_kg ?? totals?.ldm ?? totals?.pallet_places ?? container?.type);
}

/** The bookable minimum. A fragment's `must_collect` names these. */
export const REQUIREMENTS = {
  customer: (order) => lacking(order.customer?.name, 'customer.name', "the customer's name"),
  pickup_place: (order) => placeGaps(order, 'pickup'),
  delivery_place: (order) => placeGaps(order, 'delivery'),
  pickup_date: dateGaps,
  size: (order) => lacking(hasSize(order), 'totals', 'a size (weight, loading metres or pallets)'),
  temperature: (order) => lacking(order.temperature_c, 'temperature_c', 'the temperature'),
  container: ({ container }) => [
    ...lacking(container?.type, 'container.type', "the container's type"),
    ...lacking(container?.number ?? container?.booking, 'container.number', 'a container number or booking reference'),
  ],
  un_number: ({ dangerous_goods = [] }) =>
    dangerous_goods.flatMap((line, i) => lacking(line.un_number, `dangerous_goods[${i}].un_number`, 'the UN number')),
  reference: (order) => lacking(order.reference, 'reference', "the customer's reference"),
  price: (order) => lacking(order.price, 'price', 'the agreed price'),
} satisfies Record<string, (order: Order) => Gap[]>;

export type Requirement = keyof typeof REQUIREMENTS;
