import { plain } from './fold.ts';
import type { Mail, Turn } from './mail.ts';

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
