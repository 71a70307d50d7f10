import { daysBetween } from './calendar.ts';
import { sumOf } from './convert.ts';
import { fold } from './fold.ts';
import type { Order, Stop } from './order.ts';
import type { Reason } from './result.ts';
import { MEASURES, type Measure, PLACE_FIELDS, type Stated } from './stated.ts';

const NOUNS: Record<Measure, string> = {
  quantity: 'packages',
  weight_kg: 'kg',
  ldm: 'loading metres',
  pallet_places: 'pallet places',
};
/** A little above what the largest ordinary truck takes. */
const MOST = {
  weight_kg: 32_000,
  ldm: 16.5,
  pallet_places: 70,
  pallets: 110,
  length_cm: 2500,
  width_cm: 600,
  height_cm: 450,
};
const TOLERANCE = 0.02;

/** ISO 6346: letters count from 10, skipping multiples of 11, and each place weighs twice the one before. */
export function isContainerNumber(number: string): boolean {
  if (!/^[A-Z]{3}[UJZ]\d{7}$/.test(number)) return false;
  const values = [...number.slice(0, 10)].map((sign) => Number.parseInt(sign, 36));
  const sum = values.reduce((total, value, i) => total + (value + Math.floor(Math.max(value - 1, 0) / 10)) * 2 ** i, 0);
  return (sum % 11) % 10 === Number(number[10]);
}

function totalConflicts({ totals = {}, goods = [] }: Order, { total }: Stated): Reason[] {
  return MEASURES.flatMap((measure) => {
    const stated = total[measure] && totals[measure];
    if (!stated) return [];
    const alike = goods.filter((line) => line.package_type === total.quantity?.unit);
    // Pallets may be counted apart from loose packages, or be what the packages stand on.
    if (measure === 'quantity' && total.quantity?.unit === 'pallet' && alike.length === 0) return [];
    const sums = [goods, ...(measure === 'quantity' ? [alike] : [])].map((lines) => sumOf(lines, measure));
    const isWhole = goods.length > 0 && goods.every((line) => line[measure]);
    const agrees = (sum: number) => Math.abs(sum - stated) <= stated * TOLERANCE || (!isWhole && sum < stated);
    const message = `The stated total is ${stated} ${NOUNS[measure]}, but the lines add up to ${sums[0]}.`;
    return sums.some(agrees) ? [] : [{ code: 'conflict', path: `totals.${measure}`, message }];
  });
}

function implausibilities({ totals = {}, goods = [], stops, temperature_c = {} }: Order): Reason[] {
  const reasons: Reason[] = [];
  const add = (path: string, what: string) =>
    reasons.push({ code: 'implausible', path, message: `No truck carries ${what}.` });
  // A truck that unloads and then loads again never carries it all.
  const legs = stops.filter((stop, i) => stop.type === 'pickup' && stops[i - 1]?.type === 'delivery').length + 1;
  for (const measure of ['weight_kg', 'ldm', 'pallet_places'] as const) {
    const value = Math.max(totals[measure] ?? 0, sumOf(goods, measure));
    if (value > MOST[measure] * legs) add(`totals.${measure}`, `${value} ${NOUNS[measure]}`);
  }
  const pallets = sumOf(
    goods.filter((line) => line.package_type === 'pallet'),
    'quantity',
  );
  if (pallets > MOST.pallets * legs) add('totals.quantity', `${pallets} pallets`);
  for (const [i, line] of goods.entries()) {
    for (const side of ['length_cm', 'width_cm', 'height_cm'] as const) {
      if ((line[side] ?? 0) > MOST[side])
        add(`goods[${i}].${side}`, `a package with a ${side.slice(0, -3)} of ${line[side]} cm`);
    }
  }
  const { min = 0, max = 0 } = temperature_c;
  if (min < -80 || max > 250) add('temperature_c', `goods at ${min < -80 ? min : max} °C`);
  return reasons;
}

const placeOf = (stop?: Stop): string => PLACE_FIELDS.map((field) => fold(stop?.[field] ?? '')).join('|');

function routeFaults({ stops }: Order, today: string): Reason[] {
  const reasons: Reason[] = [];
  let earliest = '';
  for (const [i, stop] of stops.entries()) {
    const { type, date, date_to } = stop;
    const path = `stops[${i}].${date ? 'date' : 'date_to'}`;
    const last = date_to ?? date;
    const previous = stops[i - 1];
    if (
      type === 'delivery' &&
      !stops.slice(0, i).some((other) => other.type === 'pickup') &&
      stops.some((other) => other.type === 'pickup')
    ) {
      reasons.push({ code: 'conflict', path: `stops[${i}].type`, message: 'A delivery comes before any pickup.' });
    }
    if (
      type === 'delivery' &&
      previous?.type === 'pickup' &&
      (stop.street ?? stop.company) &&
      placeOf(stop) === placeOf(previous)
    ) {
      reasons.push({
        code: 'conflict',
        path: `stops[${i}].street`,
        message: 'Pickup and delivery are the same place.',
      });
    }
    if (!last) continue;
    if (type === 'pickup' && last < today) {
      reasons.push({
        code: 'date_in_past',
        path,
        message: `The pickup on ${last} is before ${today}, the day received.`,
      });
    } else if (last < (date ?? '') || last < earliest) {
      const message = `The ${type} on ${last} comes before ${date && last < date ? date : earliest}, which it should follow.`;
      reasons.push({ code: 'conflict', path, message });
    } else if (daysBetween(today, last) > 366) {
      reasons.push({ code: 'implausible', path, message: `The ${type} on ${last} is more than a year away.` });
    }
    if (date && date > earliest) earliest = date;
  }
  return reasons;
}

/** What is wrong with a new order in itself. The paths are within the order. */
export function faultsOf(order: Order, stated: Stated, today: string): Reason[] {
  const { number } = order.container ?? {};
  const message = `${number} is no valid container number: its check digit or its form is wrong.`;
  const container: Reason[] =
    number && !isContainerNumber(number) ? [{ code: 'conflict', path: 'container.number', message }] : [];
  return [...routeFaults(order, today), ...totalConflicts(order, stated), ...container, ...implausibilities(order)];
}
