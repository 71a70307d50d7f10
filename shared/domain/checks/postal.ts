import type { Source, Span } from './source.ts';

/** A postcode beside a town, as most countries write it. "2750 Roosevelt Ave" is none. */
export const POSTAL_LINE =
  /(?<![\d./:#+]|\d[-,]|\d )(?:\d{5}|(?!20[2-4]\d)\d{4}(?: ?(?!LT|KG|[AP]M)[A-Z]{2}|-\d{3})?|\d\d-\d{3}|\d{3} \d\d) (?!(?:\p{L}+ ){1,3}(?:Ave|Avenue|Blvd|Rd|Road|Street|St|Dr|Drive|Hwy|Pkwy|AVE|BLVD|RD|ST|DR)\b)\p{Lu}(?:\p{Ll}{2}|\p{Lu}{3}|\p{Ll}\.? \p{Lu})|\b[A-Z]{1,2}\d[A-Z\d]? \d[A-Z]{2}\b|\b[A-Z]\d[A-Z] \d[A-Z]\d\b|\p{L}, [A-Z]{2},? \d{5}\b|\b(?:NSW|VIC|QLD|WA|SA) \d{4}\b/gu;

/** The same, and what may be one: a postcode in a cell of its own, before a comma, or after a state with none. */
export const LIKELY_POSTAL = new RegExp(
  `${POSTAL_LINE.source}|(?<=\\t|[A-Z]\\.? |[A-Z]-)(?:\\d{5}|(?!20[2-4]\\d)\\d{4})(?:\\t|, )\\p{Lu}\\p{L}{2}|\\p{Lu}{3} ?[A-Z]{2} \\d{5}\\b`,
  'gu',
);

/** The first digit of each match of such a pattern. */
export function postcodesIn(source: Source, pattern: RegExp, span: Span): Span[] {
  return source.matches(pattern, span).map(({ start, match }) => {
    const digit = start + match[0].search(/\d/);
    return { start: digit, end: digit + 1 };
  });
}
