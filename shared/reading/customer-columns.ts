export type Column = 'id' | 'name' | 'addresses';

const CUSTOMER = '(?:customer|client|cliente|account|company|debtor|debitor|kunden?|klant|klienta?|firmen)';
const NUMBER = '(?:id|no|nr|n|num|number|nummer|numero|numer|code|codigo|codice|kod)';
const NAME = '(?:name|naam|nom|nome|nombre|nazwa)';
const ADDRESS = '(?:e?mails?|courriels?|correos?|domains?|domaines?|dominios?|domeinen|domein|domen[ay]|domanen?)';

/** The headings of each column, without case, accents or punctuation. The first pattern that fits any heading wins. */
const HEADINGS: Record<Column, RegExp[]> = {
  id: [`${CUSTOMER}${NUMBER}|${NUMBER}(?:de|du)?${CUSTOMER}`, 'id', NUMBER].map(whole),
  name: [
    `${CUSTOMER}${NAME}|${NAME}(?:de|du|del)?${CUSTOMER}`,
    'company|firma|firm|societe|raisonsociale|empresa|razonsocial|ragionesociale|bedrijf|bedrijfsnaam',
    NAME,
    CUSTOMER,
  ].map(whole),
  addresses: [
    whole(
      `(?:${CUSTOMER}|contact|sender|adres|adresse)?${ADDRESS}(?:${ADDRESS}|or|and|s|names?|add?ress?(?:e[sn]?)?|\\d)*`,
    ),
  ],
};

function whole(pattern: string): RegExp {
  return new RegExp(`^(?:${pattern})$`);
}

/** The places in a row whose headings name each column. */
export function columnsIn(row: string[]): Record<Column, number[]> {
  const headings = row.map((cell) =>
    cell
      .slice(0, 60)
      .normalize('NFKD')
      .toLowerCase()
      .replace(/[^a-z\d]/g, ''),
  );
  const find = (column: Column): number[] =>
    HEADINGS[column]
      .map((pattern) => headings.flatMap((heading, place) => (pattern.test(heading) ? [place] : [])))
      .find((places) => places.length > 0) ?? [];
  return { id: find('id'), name: find('name'), addresses: find('addresses') };
}

/** Names may be left out, but not stand under a heading that we do not know: they are what exposes an imitation. */
export function areHeadings(row: string[]): boolean {
  const { id, name, addresses } = columnsIn(row);
  const areAllKnown = row.filter((cell) => cell.trim()).length === id.length + addresses.length;
  return id.length > 0 && addresses.length > 0 && (name.length > 0 || areAllKnown);
}
