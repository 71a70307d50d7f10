import { checkLine } from './check-goods.ts';
import type { Inquiry } from './inquiry.ts';
import type { Numeral } from './numerals.ts';
import { findPhrase } from './phrases.ts';
import { gapBetween, leastBy, type Span } from './source.ts';
import type { Stated } from './stated.ts';

const CURRENCIES = /[€£]|\b(?:EUR|USD|GBP|CHF|PLN|CAD|AUD|CZK|SEK|NOK|DKK|MXN)\b/g;
const CODES: Record<string, string> = { '€': 'EUR', '£': 'GBP' };
/** ISO 6346 size codes, by length in feet. */
const SIZE_CODES: Record<string, string> = { 20: '2[025]', 40: '4[0235]', 45: 'L[025]' };

/** References come first: their digits can then be taken for nothing else. */
export function checkReferences(order: Stated, path: string, inquiry: Inquiry): void {
  function stays(field: string, value: string | undefined): string | undefined {
    if (!value) return undefined;
    const hits = findPhrase(inquiry.source, value, inquiry.spelled, true);
    if (value.length > 3) for (const hit of hits) inquiry.take(hit, 'name');
    return inquiry.record(`${path}.${field}`, value, hits[0], 'name') ? value : undefined;
  }
  const { container, hazards } = order;
  order.reference = stays('reference', order.reference);
  container.number = stays('container.number', container.number);
  container.booking = stays('container.booking', container.booking);
  for (const [i, line] of hazards.entries()) line.un_number = stays(`dangerous_goods[${i}].un_number`, line.un_number);
  const [further] = findPhrase(inquiry.source, order.further ?? '', []);
  if (further) inquiry.evidence[`${path}.further`] = inquiry.source.evidenceOf(further);
}

function checkContainerType({ container }: Stated, path: string, inquiry: Inquiry): void {
  if (!container.type) return;
  const feet = container.type.slice(0, 2);
  const size = `(?<![\\d.,:])(?:${feet}(?= ?-?(?:['"′´]|\\p{L}))|${SIZE_CODES[feet] ?? feet}[GRUPT]\\d)`;
  const [hit] = [
    ...inquiry.source.find(container.type),
    ...inquiry.source.matches(new RegExp(size, 'gu')).filter((span) => !inquiry.useOf(span)),
    ...inquiry.numeralsOf(Number(feet), 'name').filter(({ isSpelled }) => isSpelled),
  ];
  if (!inquiry.record(`${path}.container.type`, container.type, hit, 'name')) container.type = undefined;
}

function degreesOf(value: number, unit: string, inquiry: Inquiry): Numeral[] {
  const { source } = inquiry;
  const signed = inquiry.numeralsOf(Math.abs(value), 'temperature').flatMap((hit) => {
    const before = source.before(hit, 10);
    const [sign = ''] = /(?:-|minus|moins|menos|meno|min) ?$/i.exec(before) ?? [];
    // In "2-8" and "2 °C - 8 °C" the dash is no sign, and in "Temp - 4" it may be none.
    const isRange = /(?:\d|[°º] ?[CF]?|\d ?[CF]|℃)(?:-| - )$/.test(before);
    const fits = value < 0 ? sign && !isRange : !sign || isRange || value === 0;
    const [, scale = unit] = /^ ?[°º]? ?([CF])\b/.exec(source.after(hit, 5)) ?? [];
    const span = value < 0 ? { ...hit, start: hit.start - sign.length } : hit;
    return fits && scale === unit && (hit.unit ?? 'degrees') === 'degrees' ? [span] : [];
  });
  return value < 0 ? [...inquiry.numeralsOf(value, 'temperature'), ...signed] : signed;
}

function checkTemperature(order: Stated, path: string, inquiry: Inquiry, home: Span): void {
  if (!order.temperature) return;
  const { min, max, unit } = order.temperature;
  const [lows = [], highs = []] = [min ?? max, max ?? min].map((value) => degreesOf(value ?? 0, unit, inquiry));
  const pairs = lows.flatMap((low) => {
    const high = leastBy(highs, (hit) => gapBetween(hit, low));
    return high && gapBetween(high, low) <= 40 ? [[low, high] as const] : [];
  });
  const pair = leastBy(
    pairs,
    ([low, high]) => (low.unit || high.unit || low.isSpelled ? 0 : 1e6) + gapBetween(low, home),
  );
  if (!pair) {
    inquiry.record(`${path}.temperature_c`, `${[...new Set([min, max])].join('..')} ${unit}`, undefined, 'temperature');
    order.temperature = undefined;
    return;
  }
  if (min !== undefined) inquiry.record(`${path}.temperature_c.min`, min, pair[0], 'temperature');
  if (max !== undefined) inquiry.record(`${path}.temperature_c.max`, max, pair[1], 'temperature');
}

function checkPrice(order: Stated, path: string, inquiry: Inquiry, home: Span): void {
  if (!order.price) return;
  const { source } = inquiry;
  const { parts, currency } = order.price;
  const isInCurrency = (hit: Span) => {
    const beside = `${source.before(hit, 4)} ${source.after(hit, 6)}`.match(CURRENCIES) ?? [];
    return !currency || beside.length === 0 || beside.some((sign) => (CODES[sign] ?? sign) === currency);
  };
  const hits = parts.map((part) => {
    const fitting = inquiry
      .numeralsOf(part, 'price')
      .filter((hit) => !hit.isThousandths && (hit.unit ?? 'money') === 'money' && isInCurrency(hit));
    return leastBy(fitting, (hit) => (hit.unit ? 0 : 1e6) + gapBetween(hit, home));
  });
  if (hits.includes(undefined)) {
    inquiry.record(`${path}.price.amount`, `${parts.join('+')} ${currency ?? ''}`.trim(), undefined, 'price');
    order.price = undefined;
    return;
  }
  const inputs = parts.length > 1 ? parts.map((_, i) => `${path}.price.parts[${i}]`) : [];
  for (const [i, input] of inputs.entries()) inquiry.record(input, '', hits[i], 'price');
  inquiry.record(`${path}.price.amount`, '', hits[0], 'price');
  if (inputs.length > 0) Object.assign(inquiry.evidence[`${path}.price.amount`] ?? {}, { inputs });
}

/** Looks for what is said of the whole order, and takes out what does not stand in the message. */
export function checkValues(order: Stated, path: string, inquiry: Inquiry): void {
  const last = `${path}.stops[${order.stops.length - 1}]`;
  const home = inquiry.spans.get(`${last}.city`) ?? inquiry.spans.get(`${last}.postcode`) ?? { start: 0, end: 0 };
  checkContainerType(order, path, inquiry);
  for (const [i, line] of order.goods.entries()) checkLine(line, `${path}.goods[${i}]`, inquiry, home);
  checkLine(order.total, `${path}.totals`, inquiry, home);
  checkTemperature(order, path, inquiry, home);
  checkPrice(order, path, inquiry, home);
}
