import * as z from 'zod/mini';

export const STOP_TYPES = ['pickup', 'delivery', 'customs', 'empty_pickup', 'empty_return'] as const;
export const PACKAGE_TYPES = ['pallet', 'carton', 'crate', 'drum', 'ibc', 'roll', 'bag', 'piece', 'other'] as const;
export const EQUIPMENT = [
  'tautliner',
  'box',
  'mega',
  'reefer',
  'flatbed',
  'tanker',
  'container',
  'van',
  'other',
] as const;

const text = z.optional(z.string());
const number = z.optional(z.number());
const flag = z.optional(z.boolean());

const Stop = z.object({
  type: z.enum(STOP_TYPES),
  company: text,
  street: text,
  postcode: text,
  city: text,
  region: text,
  country: text,
  date: text,
  date_to: text,
  time_from: text,
  time_to: text,
  time_kind: z.optional(z.enum(['appointment', 'window', 'opening_hours'])),
  reference: text,
});

const Goods = z.object({
  description: text,
  quantity: number,
  package_type: z.optional(z.enum(PACKAGE_TYPES)),
  weight_kg: number,
  ldm: number,
  pallet_places: number,
  length_cm: number,
  width_cm: number,
  height_cm: number,
  stackable: flag,
  pickup_stop: number,
  delivery_stop: number,
});

const Totals = z.object({ quantity: number, weight_kg: number, ldm: number, pallet_places: number });

/** One truck. */
export const Order = z.object({
  order_id: z.string(),
  customer: z.optional(z.object({ name: text, email: text, id: text })),
  reference: text,
  stops: z.array(Stop),
  goods: z.optional(z.array(Goods)),
  totals: z.optional(Totals),
  equipment: z.optional(z.enum(EQUIPMENT)),
  temperature_c: z.optional(z.object({ min: number, max: number })),
  dangerous_goods: z.optional(z.array(z.object({ un_number: text, class: text, packing_group: text }))),
  container: z.optional(z.object({ number: text, type: text, booking: text })),
  pallet_exchange: flag,
  tail_lift: flag,
  price: z.optional(z.object({ amount: z.number(), currency: text })),
  notes: text,
});

export type Order = z.infer<typeof Order>;
export type Stop = z.infer<typeof Stop>;
export type Goods = z.infer<typeof Goods>;
export type Totals = z.infer<typeof Totals>;

export function pickupDayOf({ stops }: Order): string | undefined {
  const pickup = stops.find(({ type }) => type === 'pickup');
  return pickup?.date ?? pickup?.date_to;
}
