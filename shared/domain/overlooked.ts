// The other direction: what stands in the message, and is not in the answer.
import type { Measured } from './check-goods.ts';
import { cellsOf } from './columns.ts';
import type { Flagged } from './flagged.ts';
import { fold, plain, wordsOf } from './fold.ts';
import type { Inquiry } from './inquiry.ts';
import { LIKELY_POSTAL } from './postal.ts';
import type { Reason } from './result.ts';
import { contains, type Source, type Span, startingIn } from './source.ts';
import type { Stated } from './stated.ts';
import type { Stretch } from './stretches.ts';

/** Lines of one list stand this close together. */
const LIST_REACH = 900;

const numbersIn = (text: string): number[] =>
  (plain(text).match(/\d+(?:[.,]\d+)?/g) ?? []).map((digits) => Number(digits.replace(',', '.')));

/** Flagged values that the answer neither uses nor lists as unused. */
export function unexplained(
  flagged: readonly Flagged[],
  orders: readonly Stated[],
  unused: readonly string[],
): Reason[] {
  const degrees = orders.flatMap(({ temperature }) =>
    [temperature?.min, temperature?.max].flatMap((value) => value ?? []),
  );
  const temperatures = new Set([...degrees.map(Math.abs), ...unused.flatMap(numbersIn)]);
  const codes = orders.flatMap(({ container, hazards, reference, stops }) => [
    ...[container.number, container.booking, reference],
    ...hazards.map(({ un_number }) => un_number),
    ...stops.map((stop) => stop.reference),
  ]);
  const explained = [...codes, ...unused].map((code) => fold(code ?? '')).join(' ');
  return flagged.flatMap(({ kind, text }): Reason[] => {
    const isExplained =
      kind === 'temperature'
        ? temperatures.has(numbersIn(text)[0] ?? 0)
        : explained.includes(fold(kind === 'un_number' ? text.slice(-4) : text));
    const message = `"${text}" stands in the message, and the model neither used it nor said that it does not apply.`;
    return isExplained ? [] : [{ code: kind === 'un_number' ? 'dangerous_goods' : 'ambiguous', message }];
  });
}

/** Whether two lines belong to one piece of writing, and not one to an older mail that is quoted. */
function isSameWriting(source: Source, a: Span, b: Span): boolean {
  const depth = (line: Span) => /^[> ]*/.exec(source.slice(line))?.[0].replaceAll(' ', '').length;
  const between = source.text.slice(Math.min(a.end, b.end), Math.max(a.start, b.start));
  return between.length <= LIST_REACH && depth(a) === depth(b) && !/[@\f]/.test(between);
}

const leftOut = (source: Source, line: Span, what: string): Reason => ({
  code: 'ambiguous',
  message: `"${source.slice(line).trim().slice(0, 120)}" looks like ${what} that the model left out.`,
});

/** Lines that are built like a goods line of the answer, and whose count and weight it neither uses nor adds up to. */
export function unreadGoods(lines: readonly Measured[][], inquiry: Inquiry): Reason[] {
  const { source, numerals } = inquiry;
  const weights = lines.flatMap((line) => {
    const weight = line.find(({ measure }) => measure === 'weight_kg');
    const count = line.find(({ measure }) => measure === 'quantity');
    return weight
      ? [{ weight, count, whole: weight.amount.value * (weight.amount.each ? (count?.amount.value ?? 1) : 1) }]
      : [];
  });
  const explained = new Set([...weights.flatMap(({ weight, whole }) => [weight.amount.value, whole])]);
  let sum = 0;
  for (const { whole } of weights) {
    sum += whole;
    explained.add(Math.round(sum * 1000) / 1000);
  }
  const columnOf = (hit: Span, line: Span) => cellsOf(source, line).findIndex((cell) => contains(cell, hit));
  for (const { weight, count } of weights) {
    const own = source.lineOf(weight.hit);
    if (!count || !contains(own, count.hit)) continue;
    const isAlike = (other: (typeof numerals)[number], model: (typeof numerals)[number], line: Span) =>
      !inquiry.useOf(other) &&
      other.value > 0 &&
      !other.isThousandths &&
      (model.unit
        ? other.unit === model.unit
        : columnOf(other, line) === columnOf(model, own) &&
          cellsOf(source, line).length === cellsOf(source, own).length &&
          cellsOf(source, own).length > 2);
    for (const other of startingIn(numerals, own.start - LIST_REACH, own.end + LIST_REACH)) {
      if (inquiry.useOf(other) || other.unit !== weight.hit.unit || explained.has(other.value)) continue;
      const line = source.lineOf(other);
      const inLine = startingIn(numerals, line.start, line.end);
      if (
        line.start === own.start ||
        inLine.some((one) => explained.has(one.value) && one.unit === other.unit && one.value > 99)
      )
        continue;
      const isCount = (one: (typeof numerals)[number]) =>
        one.start !== other.start &&
        one.start < other.start === count.hit.start < weight.hit.start &&
        Number.isInteger(one.value) &&
        one.value !== count.amount.value &&
        isAlike(one, count.hit, line);
      if (isAlike(other, weight.hit, line) && inLine.some(isCount) && isSameWriting(source, own, line))
        return [leftOut(source, line, 'a goods line')];
    }
  }
  return [];
}

/** An address that no stop has, in a line or block that opens as a stop's does. */
export function unreadStops(stretches: readonly Stretch[], inquiry: Inquiry): Reason[] {
  const { source } = inquiry;
  const postcodes = stretches.flatMap(({ stop }) => fold(stop.postcode ?? '') || []);
  const isUnknown = (hit: Span) =>
    !inquiry.useOf(hit) && !postcodes.some((code) => fold(source.slice(hit)).includes(code));
  const labelOf = (line: Span) =>
    wordsOf(source.text.slice(line.start, Math.min(line.end, line.start + 40))).find((word) => /^\D{4}/.test(word));
  for (const { stop, lines } of stretches) {
    const [own] = lines;
    const label = own && labelOf(own);
    const isLabel =
      label &&
      wordsOf(stop.anchors[0] ?? '').includes(label) &&
      !wordsOf(`${stop.company} ${stop.street} ${stop.city}`).includes(label);
    const width = own ? cellsOf(source, own).length : 0;
    if (!own || (!isLabel && width < 4)) continue;
    for (const hit of source
      .matches(LIKELY_POSTAL, { start: own.start - LIST_REACH, end: own.end + LIST_REACH })
      .filter(isUnknown)) {
      const line = source.lineOf(hit);
      const labels = isLabel ? startingIn(source.find(label), hit.start - 150, hit.start) : [];
      const opening = labels.map((one) => source.lineOf(one)).findLast((one) => labelOf(one) === label);
      const isUnused =
        opening &&
        !/\n[> ]*\n/.test(source.text.slice(opening.end, hit.start)) &&
        !stretches.some((other) => other.lines.some(({ start }) => start === opening.start));
      const isRow =
        width >= 4 &&
        cellsOf(source, line).length === width &&
        !stretches.some((other) => other.lines.some(({ start }) => start === line.start));
      if ((isUnused || isRow) && isSameWriting(source, own, line)) return [leftOut(source, line, 'a stop')];
    }
  }
  return [];
}

/** The next number of a series, in a line that opens as the line of an order's reference does. */
export function unreadOrders(orders: readonly Stated[], { source }: Inquiry): Reason[] {
  const known = orders.map(({ reference = '' }) => fold(reference));
  const shapeOf = (span: Span) => source.text.slice(source.lineOf(span).start, span.start).replace(/\d+/g, '0');
  for (const { reference = '' } of orders) {
    const stem = reference.slice(0, -2);
    if (!/\d\d$/.test(reference) || stem.length < 3) continue;
    for (const own of source.find(reference)) {
      for (const hit of source.matches(/\d+/g, { start: own.start - LIST_REACH, end: own.end + LIST_REACH })) {
        const other = { start: hit.end - (own.end - own.start), end: hit.end };
        const text = source.slice(other);
        const isNext = fold(text.slice(0, -2)) === fold(stem) && !known.includes(fold(text));
        if (
          isNext &&
          shapeOf(other) === shapeOf(own) &&
          isSameWriting(source, source.lineOf(own), source.lineOf(other))
        ) {
          return [leftOut(source, source.lineOf(other), 'an order')];
        }
      }
    }
  }
  return [];
}
