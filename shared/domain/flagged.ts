import { fold, plain } from './fold.ts';
import type { Mail, Turn } from './mail.ts';
import type { Reason } from './result.ts';
import type { Stated } from './stated.ts';

/** A value that must not be overlooked: the answer uses it, or says that it does not apply. */
export interface Flagged {
  kind: 'temperature' | 'un_number' | 'container';
  text: string;
}

const DEGREES = '\\d{1,3}(?:[.,]\\d)?';
const PATTERNS: Record<Flagged['kind'], RegExp> = {
  temperature: new RegExp(
    `(?<![\\d.,])(?:[-+]?${DEGREES} ?(?:[°º˚] ?[CFС](?!\\p{L})|[℃℉]|(?:degrees?|degrés?|[Gg]rad(?:i|os|en|er|e)?)(?!\\p{L}))` +
      `|(?<![\\p{L}\\d])[-+]${DEGREES} ?(?:[°º˚]|[CF](?![\\p{L}\\d]))|(?<![\\p{L}-])${DEGREES} ?F(?![.-]? ?\\d|\\.? ?\\p{Lu}\\.|\\p{L}))`,
    'gu',
  ),
  un_number: /\b(?:UN|ONU|Un(?=\d)|un(?=\d))[ -]?(?:N[or°º]\.?|[Nn]umber|Nummer|#)?:? ?(?!0000)\d{4}(?!\d)/g,
  container: /\b[A-Z]{3}U[ -]?\d{3} ?\d{3}[ /-]?\d(?!\d)/g,
};

/** Looks in the message, and in the turns that it may complete. */
export function flaggedIn(mail: Mail, turns: readonly Turn[]): Flagged[] {
  const open = turns.filter(({ action }) => action === 'hold' || action === undefined);
  const text = plain([mail, ...open].flatMap(({ parts }) => parts.map((part) => part.text)).join('\n'));
  return Object.entries(PATTERNS).flatMap(([kind, pattern]) =>
    [...new Set(text.match(pattern))].map((found) => ({ kind: kind as Flagged['kind'], text: found })),
  );
}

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
