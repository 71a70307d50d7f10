import type { Stated } from '../stated.ts';
import { isCorrected } from './corrected.ts';
import { checkLine, type Measured } from './goods.ts';
import type { Inquiry } from './inquiry.ts';
import { isOutbid } from './outbid.ts';
import { findPhrase } from './phrases.ts';
import { gapBetween, leastBy, type Span } from './source.ts';
import { checkTemperature } from './temperature.ts';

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
  const size = `(?<![\\d.,:])(?:${feet}(?= ?-?(?:['"′´]|[A-Z]{2}\\b|[fF](?:t|oo|ee|u)|pi[eé]|pés|voet|st[óo]p|(?:hc|hq|gp|dv|dc|rf|rh)\\b|er\\b|\\p{L}{0,4} ?(?:[hH]igh|[cCkK]ont|[rR]eefer|[dD]ry|[sS]tandard)|[^\\0-ɏ]))|${SIZE_CODES[feet] ?? feet}[GRUPT]\\d)`;
  const [hit] = [
    ...inquiry.source.find(container.type),
    ...inquiry.source.matches(new RegExp(size, 'gu')).filter((span) => !inquiry.useOf(span)),
    ...inquiry.numeralsOf(Number(feet), 'name').filter(({ isSpelled }) => isSpelled),
  ];
  if (!inquiry.record(`${path}.container.type`, container.type, hit, 'name')) container.type = undefined;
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

/** Looks for what is said of each whole order, and takes out what does not stand in the message. */
export function checkValues(orders: readonly Stated[], inquiry: Inquiry): Measured[][] {
  const lines = orders.flatMap((order, i) => {
    const path = `orders[${i}]`;
    const last = `${path}.stops[${order.stops.length - 1}]`;
    const home = inquiry.spans.get(`${last}.city`) ?? inquiry.spans.get(`${last}.postcode`) ?? { start: 0, end: 0 };
    checkContainerType(order, path, inquiry);
    const found = [...order.goods, order.total].map((line, j) => {
      const linePath = line === order.total ? `${path}.totals` : `${path}.goods[${j}]`;
      return { line, path: linePath, measures: checkLine(line, linePath, inquiry, home) };
    });
    checkTemperature(order, path, inquiry, home);
    checkPrice(order, path, inquiry, home);
    return found;
  });
  for (const { line, path, measures } of lines) {
    for (const { measure, amount } of measures.filter(
      (one) => isOutbid(one, measures, inquiry) || isCorrected(one, inquiry),
    )) {
      inquiry.record(`${path}.${measure}`, `${amount.value} ${amount.unit}`, undefined, measure, 'with its goods');
      line[measure] = undefined;
    }
  }
  return lines.map(({ measures }) => measures);
}
