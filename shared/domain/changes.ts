import { fold } from './fold.ts';
import type { Order } from './order.ts';
import type { Change } from './result.ts';

const UNLISTED = /^(order_id|customer|notes)|\.(description|time_kind|country|region|type)$/;
const MONTHS = 'JanFebMarAprMayJunJulAugSepOctNovDec';

export function valuesOf(value: unknown, path = ''): [string, string][] {
  if (Array.isArray(value)) return value.flatMap((item, i) => valuesOf(item, `${path}[${i}]`));
  if (typeof value !== 'object' || value === null) return value === undefined ? [] : [[path, String(value)]];
  return Object.entries(value).flatMap(([key, item]) => valuesOf(item, path ? `${path}.${key}` : key));
}

function shown(value = 'none'): string {
  const [, month, day] = /^\d{4}-(\d\d)-(\d\d)$/.exec(value) ?? [];
  return month ? `${Number(day)} ${MONTHS.slice(Number(month) * 3 - 3, Number(month) * 3)}` : value;
}

/** "stops[1].date" is "delivery date", and with several deliveries "delivery 1 date". */
function labelOf(path: string, { stops }: Order): string {
  return path
    .replace(/^stops\[(\d+)\]/, (_, index) => {
      const stop = stops[Number(index)];
      const alike = stops.filter(({ type }) => type === stop?.type);
      return stop && alike.length > 1 ? `${stop.type} ${alike.indexOf(stop) + 1}` : (stop?.type ?? 'stop');
    })
    .replace(/\[(\d+)\]/, (_, index) => ` line ${Number(index) + 1}`)
    .replace(/^totals/, 'total')
    .replace(/[._]/g, ' ');
}

/** Puts each stop that an amendment names in the place of the stop that it means. */
function alignedWith(before: Order, after: Order): Order {
  if (after.stops.length >= before.stops.length) return after;
  const left = [...after.stops];
  const stops = before.stops.map((old) => {
    const hasTwin = before.stops.some((other) => other !== old && other.type === old.type);
    const i = left.findIndex(({ type, city }) => type === old.type && (!hasTwin || city === old.city));
    return i < 0 ? undefined : left.splice(i, 1)[0];
  });
  return { ...after, stops: [...stops.map((stop, i) => stop ?? before.stops[i] ?? []), ...left].flat() };
}

/** What an amendment states differently. What it does not mention has not changed, unless it lists fewer stops. */
export function changesBetween(before: Order, after: Order, orderPath: string): Change[] {
  const aligned = alignedWith(before, after);
  const old = new Map(valuesOf(before));
  const same = (a = '', b = '') => a === b || (Number.isNaN(Number(a)) && fold(a) === fold(b));
  const changed = valuesOf(aligned)
    .filter(([path, to]) => !UNLISTED.test(path) && !same(old.get(path), to))
    .map(([path, to]) => ({
      path: `${orderPath}.${path}`,
      from: old.get(path),
      to,
      message: `${labelOf(path, aligned)}: ${shown(old.get(path))} → ${shown(to)}`,
    }));
  const isWhole = ['pickup', 'delivery'].every((wanted) => after.stops.some(({ type }) => type === wanted));
  if (!isWhole || after.stops.length >= before.stops.length) return changed;
  const [from, to] = [before, after].map(({ stops }) => stops.map(({ city, type }) => city ?? type).join(', '));
  return [...changed, { path: `${orderPath}.stops`, from, to, message: `stops: ${from} → ${to}` }];
}
