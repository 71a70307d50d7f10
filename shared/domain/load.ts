import { fold } from './fold.ts';
import { type Order, pickupDayOf, type Stop } from './order.ts';
import { nameCore, partyOf } from './party.ts';

/** What tells one order from another. Its marks are only ever compared, so they can be stored as hashes. */
export interface Load {
  /** Any one in common makes it the same customer. */
  customer: string[];
  /** The first pickup's. */
  day?: string;
  /** The sender calls it a further load. */
  further?: boolean;
  marks: Partial<Record<Mark, string>>;
}

const REFERENCE = ['reference', 'series'] as const;
const LANE = ['from', 'to', 'fromCode', 'toCode', 'fromDoor', 'toDoor'] as const;
const SIZE = ['quantity', 'weight', 'ldm', 'places'] as const;
const BOX = ['container', 'booking'] as const;
type Mark = (typeof REFERENCE | typeof LANE | typeof SIZE | typeof BOX)[number];

const townOf = (stop?: Stop): string => fold(stop?.city ?? stop?.postcode ?? '');
const doorOf = (stop?: Stop): string | undefined => stop?.street?.match(/\d+/)?.[0];

export function loadOf(order: Order, further = false): Load {
  const { customer, reference = '', stops, totals, container } = order;
  const pickup = stops.find(({ type }) => type === 'pickup');
  const delivery = stops.findLast(({ type }) => type === 'delivery');
  // "PO-5521" and "5521" are one reference; "A-5521" and "B-5521" are two.
  const [, series, number] = /^(\D*?)0*(\d.*)$/.exec(fold(reference)) ?? [];
  const marks: Record<Mark, unknown> = {
    reference: number ?? fold(reference),
    series,
    from: townOf(pickup),
    to: townOf(delivery),
    fromCode: fold(pickup?.postcode ?? ''),
    toCode: fold(delivery?.postcode ?? ''),
    fromDoor: doorOf(pickup),
    toDoor: doorOf(delivery),
    quantity: totals?.quantity,
    weight: totals?.weight_kg,
    ldm: totals?.ldm,
    places: totals?.pallet_places,
    container: container?.number,
    booking: fold(container?.booking ?? ''),
  };
  return {
    customer: [customer?.id, partyOf(customer?.email), nameCore(customer?.name ?? '')].flatMap((key) => key || []),
    day: pickupDayOf(order),
    ...(further && { further }),
    marks: Object.fromEntries(Object.entries(marks).flatMap(([mark, value]) => (value ? [[mark, String(value)]] : []))),
  };
}

const differ = (a: Load, b: Load, marks: readonly Mark[]): boolean =>
  marks.some((mark) => a.marks[mark] && b.marks[mark] && a.marks[mark] !== b.marks[mark]);

const shareCustomer = (a: Load, b: Load): boolean => a.customer.some((key) => b.customer.includes(key));
const shareReference = (a: Load, b: Load): boolean =>
  Boolean(a.marks.reference) && a.marks.reference === b.marks.reference && !differ(a, b, REFERENCE);
const shareDay = (a: Load, b: Load): boolean => a.day !== undefined && a.day === b.day;

export const referencesDiffer = (a: Load, b: Load): boolean => differ(a, b, REFERENCE);

/** Nothing that is known of both tells them apart. */
export function couldBeOne(a: Load, b: Load): boolean {
  return !differ(a, b, [...REFERENCE, ...LANE, ...SIZE, ...BOX]) && (!a.day || !b.day || a.day === b.day);
}

/** The same freight on the same day, whatever its reference. */
export function isSameFreight(a: Load, b: Load): boolean {
  const alike = !differ(a, b, [...LANE, ...SIZE, ...BOX]) && a.further === b.further;
  return shareCustomer(a, b) && shareDay(a, b) && alike;
}

/** Whether `load`, received `today`, orders again what `first` ordered. */
export function repeats(load: Load, first: Load, today: string): boolean {
  if (!shareCustomer(load, first) || referencesDiffer(load, first)) return false;
  if (isSameFreight(load, first)) return true;
  if (!shareReference(load, first) || load.further || differ(load, first, ['container'])) return false;
  const isOtherLane = differ(load, first, ['from']) && differ(load, first, ['to']);
  return !isOtherLane && (!first.day || first.day >= today || shareDay(load, first));
}

/** Whether an amendment or cancellation can be about `load`. */
export function concerns(change: Load, load: Load): boolean {
  if (!shareCustomer(change, load) || referencesDiffer(change, load)) return false;
  return shareReference(change, load) || (shareDay(change, load) && !differ(change, load, ['from']));
}

/** How much two loads have in common, to choose among several that could be meant. */
export function likeness(a: Load, b: Load): number {
  const marks = Object.entries(a.marks).filter(([mark, value]) => b.marks[mark as Mark] === value);
  return marks.length + (shareDay(a, b) ? 2 : 0);
}

/** Two orders that can be copies of each other have one of these in common. */
export function meetingPlaces({ marks, day }: Load): string[] {
  return [
    marks.reference && `reference ${marks.reference}`,
    day && marks.from && `pickup ${day} ${marks.from}`,
  ].flatMap((place) => place || []);
}
