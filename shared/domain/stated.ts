// The answer's phrases, taken apart. The schema has already held each to its pattern.
import type { AnswerOrder, StopRow } from './answer.ts';
import { WEEKDAYS } from './calendar.ts';
import { type Goods, PACKAGE_TYPES, type Stop } from './order.ts';

export const PLACE_FIELDS = ['company', 'street', 'postcode', 'city'] as const;
export type PlaceField = (typeof PLACE_FIELDS)[number];

export const MEASURES = ['quantity', 'weight_kg', 'ldm', 'pallet_places'] as const;
export type Measure = (typeof MEASURES)[number];

export interface Amount {
  value: number;
  unit: string;
  each?: boolean;
}

export interface StatedDay {
  /** Monday is 0. */
  weekday?: number;
  date?: { year?: number; month: number; day: number };
  /** In place of a date: `+1`, `prev+0`, `W2`, `W+1`, or nothing beside a weekday. */
  shift?: string;
  words?: string;
  /** The day on which the words were written, if not the day received. */
  written?: string;
}

export interface StatedStop extends Pick<Stop, 'type' | PlaceField | 'region' | 'country' | 'reference'> {
  anchors: string[];
  date?: StatedDay;
  date_to?: StatedDay;
  time_from?: string;
  time_to?: string;
  time_kind?: Stop['time_kind'];
}

export type StatedLine = Partial<Record<Measure, Amount>> &
  Pick<Goods, 'description' | 'stackable' | 'pickup_stop' | 'delivery_stop'> & {
    dimensions?: { values: number[]; unit: string };
  };

export interface Stated extends Pick<AnswerOrder, 'equipment' | 'pallet_exchange' | 'tail_lift' | 'notes' | 'further'> {
  reference?: string;
  stops: StatedStop[];
  goods: StatedLine[];
  total: StatedLine;
  temperature?: { min?: number; max?: number; unit: string };
  needsTemperature: boolean;
  hazards: { un_number?: string; class?: string; packing_group?: string }[];
  container: { type?: string; number?: string; booking?: string };
  price?: { parts: number[]; currency?: string };
}

/** A dash, "TBD" and their like state nothing. */
export const given = (text?: string): string | undefined =>
  /^[\s\p{P}]*(tb[acd]|n\/a|none|null|unknown)?[\s\p{P}]*$/iu.test(text ?? '') ? undefined : text?.trim();

const numberIn = (text?: string): number | undefined => (text ? Number(text) : undefined);

function dayIn(phrase = ''): StatedDay | undefined {
  if (!phrase) return undefined;
  const [, reading = '', words, written] = /^([^(]*)(?:\((.*)\))?(?: @(.*))?$/s.exec(phrase) ?? [];
  const tokens = reading.trim().split(' ');
  const weekday = tokens.map((token) => WEEKDAYS.indexOf(token)).find((index) => index >= 0);
  const rest = tokens.find((token) => !WEEKDAYS.includes(token)) ?? '';
  const [day = 0, month, year] = rest.split('-').map(Number).reverse();
  return words === undefined
    ? { weekday, date: { year, month: month ?? 0, day } }
    : { weekday, shift: rest, words, written };
}

export function clockOf(text?: string): string | undefined {
  const [hour, minute = '00'] = text ? text.split(':') : [];
  return hour && `${hour.padStart(2, '0')}:${minute}`;
}

function timesIn(phrase = ''): Pick<StatedStop, 'time_from' | 'time_to' | 'time_kind'> {
  const [from, to] = phrase.replace('open ', '').split('-').map(clockOf);
  if (!from && !to) return {};
  if (phrase.startsWith('open')) return { time_from: from, time_to: to, time_kind: 'opening_hours' };
  const isOneTime = !phrase.includes('-') || from === to;
  return isOneTime
    ? { time_from: from, time_kind: 'appointment' }
    : { time_from: from, time_to: to, time_kind: 'window' };
}

function stopIn([
  type,
  anchors,
  company,
  street,
  postcode,
  city,
  area,
  day = '',
  time,
  reference,
]: StopRow): StatedStop {
  const [country, region] = area.replace(/^UK/, 'GB').split('-');
  const [first, last] = day.split(/\.\.(?![^(]*\))/);
  return {
    type,
    anchors: anchors.split('|').flatMap((anchor) => anchor.trim() || []),
    company: given(company),
    street: given(street),
    postcode: given(postcode?.replace(/^[A-Z]{1,3} ?- ?(?=\d{3}|\d\d-|[A-Z]{1,2}\d)/, '')),
    city: given(city),
    region: ['US', 'CA', 'MX', 'AU'].includes(country ?? '') ? region : undefined,
    country: country || undefined,
    date: dayIn(first),
    date_to: last === first ? undefined : dayIn(last),
    ...timesIn(time),
    reference: given(reference),
  };
}

function measureOf(unit: string): Measure {
  if ((PACKAGE_TYPES as readonly string[]).includes(unit)) return 'quantity';
  if (unit === 'places') return 'pallet_places';
  return unit === 'ldm' ? 'ldm' : 'weight_kg';
}

function lineIn(phrase = ''): StatedLine {
  const [measures = '', ...description] = phrase.split(':');
  const line: StatedLine = { description: given(description.join(':')) };
  for (const measure of measures.split(', ').filter(Boolean)) {
    const [first = '', unit = '', each] = measure.split(' ');
    if (first.endsWith('stackable')) line.stackable = first === 'stackable';
    else if (first === 'from') line.pickup_stop = Number(unit);
    else if (first === 'to') line.delivery_stop = Number(unit);
    else if (first.includes('x')) line.dimensions = { values: first.split('x').map(Number), unit };
    else {
      // Of "240 carton, 6 pallet" the pallets count, and of a weight for each and a total, the total.
      const known = line[measureOf(unit)];
      if (!known?.value || (Number(first) > 0 && (known.each || unit === 'pallet')))
        line[measureOf(unit)] = { value: Number(first), unit, each: !!each };
    }
  }
  return line;
}

function loadIn({ goods = [], total }: AnswerOrder): Pick<Stated, 'goods' | 'total'> {
  const lines = goods.filter(Boolean).map(lineIn);
  const totals = lineIn(total);
  if (lines.length > 1 || !total) return { goods: lines, total: totals };
  // With one line, its total and the line are the same thing.
  const [line = {}] = lines;
  for (const measure of MEASURES) {
    if (!line[measure]) [line[measure], totals[measure]] = [totals[measure], undefined];
  }
  return { goods: [line], total: totals };
}

function temperatureIn(phrase = ''): Stated['temperature'] {
  const [range = '', unit] = phrase.split(' ');
  const [low, high = low] = range.split('..');
  const [min, max] = [numberIn(low), numberIn(high)];
  if (!unit || (min ?? max) === undefined) return undefined;
  return min !== undefined && max !== undefined && min > max ? { min: max, max: min, unit } : { min, max, unit };
}

export function statedOf(order: AnswerOrder): Stated {
  const { ref, stops, equipment, temperature, hazards = [], container, pallet_exchange, tail_lift, price = '' } = order;
  const [type, number, booking] = (container ?? []).map(given);
  const [amount = '', currency] = price.split(' ');
  const parts = amount.split('+').map(Number).filter(Boolean);
  const isCooled = equipment === 'reefer' || /^\d\dR/.test(type ?? '');
  return {
    reference: given(ref),
    stops: stops.map(stopIn),
    ...loadIn(order),
    equipment: type || number ? 'container' : equipment,
    temperature: temperatureIn(temperature),
    needsTemperature: temperature === undefined ? isCooled : temperature !== 'off',
    hazards: hazards.map(([un, kind, group]) => ({
      un_number: given(un),
      class: given(kind),
      packing_group: given(group),
    })),
    container: { type: type?.replace('HQ', 'HC'), number: number?.toUpperCase().replace(/[^A-Z\d]/g, ''), booking },
    pallet_exchange,
    tail_lift,
    price: parts.length > 0 ? { parts, currency } : undefined,
    notes: given(order.notes),
    further: given(order.further),
  };
}
