// The other direction: a goods line, a stop or an order that stands in the message, and is not in the answer.
import { fold, wordsOf } from '../fold.ts';
import type { Reason } from '../result.ts';
import type { Stated } from '../stated.ts';
import { cellsOf } from './columns.ts';
import type { Measured } from './goods.ts';
import type { Inquiry } from './inquiry.ts';
import type { Numeral } from './numerals.ts';
import { PARAGRAPH_BREAK } from './passage.ts';
import { LIKELY_POSTAL } from './postal.ts';
import { contains, overlaps, type Source, type Span, startingIn } from './source.ts';
import type { Stretch } from './stretches.ts';

/** Lines of one list stand this close together. */
const LIST_REACH = 900;

/** Whether two lines belong to one piece of writing, and not one to an older mail that is quoted. */
function isSameWriting(source: Source, a: Span, b: Span): boolean {
  const depth = (line: Span) => /^[> ]*/.exec(source.slice(line))?.[0].replaceAll(' ', '').length;
  const between = source.text.slice(Math.min(a.end, b.end), Math.max(a.start, b.start));
  return between.length <= LIST_REACH && depth(a) === depth(b) && !/[@\f]/.test(between);
}

const around = ({ start, end }: Span): Span => ({ start: start - LIST_REACH, end: end + LIST_REACH });

/** Each line's weight, and each running sum: a line with one of these repeats or adds up what the answer has. */
function weightsIn(lines: readonly Measured[][]): Set<number> {
  const weights = new Set<number>();
  let sum = 0;
  for (const line of lines) {
    const [weight, count] = ['weight_kg', 'quantity'].map(
      (name) => line.find(({ measure }) => measure === name)?.amount,
    );
    const whole = (weight?.value ?? 0) * (weight?.each ? (count?.value ?? 1) : 1);
    sum += whole;
    for (const value of [weight?.value ?? 0, whole, Math.round(sum * 1000) / 1000]) weights.add(value);
  }
  return weights;
}

/** A line that is built like a goods line of the answer, with a count and a weight of its own. */
function goodsLine(lines: readonly Measured[][], inquiry: Inquiry): Span | undefined {
  const { source, numerals } = inquiry;
  const known = weightsIn(lines);
  const placeOf = (hit: Span) => {
    const cells = cellsOf(source, source.lineOf(hit));
    return cells.length > 2 ? `${cells.findIndex((cell) => contains(cell, hit))} of ${cells.length}` : undefined;
  };
  const isLike = (model: Numeral, other: Numeral) =>
    !inquiry.useOf(other) &&
    !other.isThousandths &&
    other.value > 0 &&
    other.value !== model.value &&
    other.unit === model.unit &&
    Boolean(model.unit ?? (placeOf(model) && placeOf(model) === placeOf(other)));

  for (const line of lines) {
    const [weight, count] = ['weight_kg', 'quantity'].map((name) => line.find(({ measure }) => measure === name)?.hit);
    const own = weight && source.lineOf(weight);
    if (!own || !count || !contains(own, count)) continue;
    for (const other of startingIn(numerals, around(own).start, around(own).end)) {
      if (known.has(other.value) || contains(own, other) || !isLike(weight, other)) continue;
      const row = source.lineOf(other);
      const inRow = startingIn(numerals, row.start, row.end);
      const isCount = (one: Numeral) =>
        !inRow.some((whole) => overlaps(whole, one) && overlaps(whole, other)) &&
        one.start < other.start === count.start < weight.start &&
        isLike(count, one);
      const repeats = inRow.some((one) => one.value >= 100 && one.unit === other.unit && known.has(one.value));
      if (inRow.some(isCount) && !repeats && isSameWriting(source, own, row)) return row;
    }
  }
  return undefined;
}

/** An address that no stop has, in a table row like a stop's, or in a block that opens with a stop's label. */
function stopLine(stretches: readonly Stretch[], inquiry: Inquiry): Span | undefined {
  const { source } = inquiry;
  const postcodes = stretches.flatMap(({ stop }) => fold(stop.postcode ?? '') || []);
  const usedLines = new Set(stretches.flatMap(({ lines }) => lines.map(({ start }) => start)));
  const isUnknown = (hit: Span) =>
    !inquiry.useOf(hit) && !postcodes.some((code) => fold(source.slice(hit)).includes(code));
  const labelOf = (line: Span) => wordsOf(source.slice(line).slice(0, 40)).find((word) => /^\D{4}/.test(word)) ?? '';

  for (const { stop, lines } of stretches) {
    const [own] = lines;
    if (!own) continue;
    const label = labelOf(own);
    const place = wordsOf([stop.company, stop.street, stop.city].join(' '));
    const isLabel = wordsOf(stop.anchors[0] ?? '').includes(label) && !place.includes(label);
    const width = cellsOf(source, own).length;
    if (!isLabel && width < 4) continue;
    for (const hit of source.matches(LIKELY_POSTAL, around(own)).filter(isUnknown)) {
      const line = source.lineOf(hit);
      const labels = isLabel ? startingIn(source.find(label), hit.start - 150, hit.start) : [];
      const opening = labels.map((one) => source.lineOf(one)).findLast((one) => labelOf(one) === label);
      const isBlock =
        opening && !usedLines.has(opening.start) && !PARAGRAPH_BREAK.test(source.text.slice(opening.end, hit.start));
      const isRow = width >= 4 && cellsOf(source, line).length === width && !usedLines.has(line.start);
      if ((isBlock || isRow) && isSameWriting(source, own, line)) return line;
    }
  }
  return undefined;
}

/** The next number of a series, in a line that opens as the line of an order's reference does. */
function orderLine(orders: readonly Stated[], { source }: Inquiry): Span | undefined {
  const references = orders.map(({ reference = '' }) => fold(reference));
  const shapeOf = (span: Span) => source.text.slice(source.lineOf(span).start, span.start).replace(/\d+/g, '0');
  for (const reference of references.filter((one) => /...\d\d$/.test(one))) {
    for (const own of source.find(reference).slice(0, 5)) {
      const length = own.end - own.start;
      for (const { end } of source.matches(/\d+/g, around(own))) {
        const other = { start: end - length, end };
        if (source.slice(other).slice(0, -2) !== source.slice(own).slice(0, -2)) continue;
        const isNext = !references.includes(fold(source.slice(other))) && shapeOf(other) === shapeOf(own);
        if (isNext && isSameWriting(source, source.lineOf(own), source.lineOf(other))) return source.lineOf(other);
      }
    }
  }
  return undefined;
}

/** Call it when every value of the answer has been found. */
export function leftOut(
  orders: readonly Stated[],
  stretches: readonly Stretch[],
  lines: readonly Measured[][],
  inquiry: Inquiry,
): Reason[] {
  const found = {
    'a goods line': goodsLine(lines, inquiry),
    'a stop': stopLine(stretches, inquiry),
    'an order': orderLine(orders, inquiry),
  };
  return Object.entries(found).flatMap(([what, line]) => {
    const text = line && inquiry.source.slice(line).trim().slice(0, 120);
    return text ? { code: 'ambiguous', message: `"${text}" looks like ${what} that the model left out.` } : [];
  });
}
