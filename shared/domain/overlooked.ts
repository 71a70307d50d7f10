// The other direction: what stands in the message, and is not in the answer.
import type { Flagged } from './flagged.ts';
import { fold, plain } from './fold.ts';
import type { Reason } from './result.ts';
import type { Stated } from './stated.ts';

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
