import { fold } from '../../domain/fold.ts';
import { bothEnds, COLUMN, type Corruption, stopsOf, textOf, type Victim } from './corruption.ts';

const PLACE = [COLUMN.company, COLUMN.street, COLUMN.postcode, COLUMN.city, COLUMN.country];

export const swappedPlaces =
  (withAnchor: boolean): Corruption =>
  (victim) => {
    const [pickup, delivery] = bothEnds(victim);
    for (const at of withAnchor ? [COLUMN.anchor, ...PLACE] : PLACE)
      [pickup[at], delivery[at]] = [delivery[at], pickup[at]];
  };

const GAP = '\\s*[,\\n\\t|·•–]\\s*';
const STREET =
  '(?<=^|[,\\n\\t|·•–:] ?)(?<street>(?=[^,\\n\\t|·•–:]*\\p{L}{3})[^,\\n\\t|·•–:]{0,40}\\d[^,\\n\\t|·•–:]{0,30}(?:, \\d{1,3})?)';
const CITY = "(?<city>\\p{Lu}[\\p{L}.'-]+(?: \\p{Lu}[\\p{L}.'-]+)?)";
/** "20457 Hamburg", "Tulsa, OK 74103" and "Leeds LS1 4AP", each after a street. */
const ADDRESSES = [
  `(?:[A-Z]{1,2}-)?(?<postcode>\\d{4} ?[A-Z]{2}|\\d{4}-\\d{3}|\\d{4,6}|\\d\\d-\\d{3}|\\d{3} \\d\\d) ${CITY}`,
  `${CITY},? [A-Z]{2,3} (?<postcode>\\d{4,5})`,
  `${CITY},? (?<postcode>[A-Z]{1,2}\\d[A-Z\\d]? \\d[A-Z]{2})`,
].map((town) => new RegExp(STREET + GAP + town, 'gu'));

/** How far above its street a signature or a letterhead names the company. */
const NAME_ABOVE = 120;

/** The addresses that stand under the customer's name and are no stop's. */
function signatures(victim: Victim) {
  const [text, { answer }] = [textOf(victim), victim];
  const name = answer.customer?.split(' ')[0]?.toLowerCase() ?? '';
  const used = new Set(stopsOf(victim).map((stop) => fold(stop[COLUMN.postcode])));
  return ADDRESSES.flatMap((pattern) => [...text.matchAll(pattern)]).flatMap(({ groups = {}, index }) => {
    const { street = '', postcode = '', city = '' } = groups;
    const above = text.slice(Math.max(0, index - NAME_ABOVE), index);
    const start = above.toLowerCase().lastIndexOf(name);
    if (!name || start < 0 || used.has(fold(postcode))) return [];
    const anchor = `${above.slice(start)}${street}`.split('\n')[0]?.split(/\s+/).slice(0, 3).join(' ') ?? '';
    return [{ street: street.trim(), postcode, city, anchor }];
  });
}

export const signaturesPlace =
  (withAnchor: boolean): Corruption =>
  (victim) => {
    const { answer, pick } = victim;
    const { street, postcode, city, anchor } = pick(signatures(victim));
    const stop = pick(bothEnds(victim));
    const home = answer.locale?.split('-')[1];
    const country = home && !stop[COLUMN.country].startsWith(home) ? home : stop[COLUMN.country];
    stop.splice(COLUMN.company, PLACE.length, answer.customer ?? '', street, postcode, city, country);
    if (withAnchor) stop[COLUMN.anchor] += ` | ${anchor}`;
  };
