import { refuseAbove } from './limits.ts';
import { attribute, edited } from './xml.ts';

const COLLAPSED = /^[^>]*table:visibility="(?:collapse|filter)"/;
const CELLS = /(?=<table:(?:covered-)?table-cell[ />])/;
const MOST_COLUMNS = 16_384;
const LONGEST_CHAIN = 12;

type IsUnseen = (style?: string) => boolean;

/** Whether a style hides a sheet, or hides, strikes out or whitens text. */
function unseenBy(xml: string): IsUnseen {
  const styles = new Map<string | undefined, string>();
  for (const piece of xml.split(/(?=<style:style )/).slice(1)) {
    const [style = ''] = piece.split(/<\/style:style>|<\/office:/, 1);
    styles.set(attribute(style, 'style:name'), style);
  }
  const unseen = [...styles].filter(([, own]) => {
    let [chain, style] = [own, own];
    for (let step = 0; step < LONGEST_CHAIN; step++) {
      style = styles.get(attribute(style, 'style:parent-style-name') ?? '') ?? '';
      chain += style;
    }
    const value = (name: string): string | undefined => new RegExp(`${name}="([^"]*)"`).exec(chain)?.[1]?.toLowerCase();
    const ground = value('fo:background-color')?.replace('transparent', '#ffffff') ?? '#ffffff';
    // Words within a cell, and cells under a condition, may have a ground that their own style does not name.
    const isWhite =
      value('fo:color') === ground && value('style:family') === 'table-cell' && !chain.includes('<style:map');
    const isStruck = (value('text-line-through-style') ?? 'none') !== 'none';
    const isTiny = /^[01](?:\.\d+)?pt$/.test(value('fo:font-size') ?? '');
    return isWhite || isStruck || isTiny || value('table:display') === 'false' || value('text:display') === 'none';
  });
  const names = new Set(unseen.map(([name]) => name));
  return (style) => names.has(style);
}

const repeats = (xml: string, what: string): number => Number(attribute(xml, `table:number-${what}-repeated`) ?? 1);

function rowWithoutUnseen(row: string, columns: string[], isUnseen: IsUnseen): string {
  const [start = '', ...cells] = row.slice(0, row.lastIndexOf('<')).split(CELLS);
  let at = 0;
  const shown = cells.map((cell) => {
    const [column = '', count] = [columns[at], repeats(cell, 'columns')];
    at += count;
    const style = attribute(cell, 'table:style-name') ?? attribute(column, 'table:default-cell-style-name');
    const isHidden = isUnseen(style) || (count === 1 && COLLAPSED.test(column));
    if (isHidden) return `<table:table-cell table:number-columns-repeated="${count}"/>`;
    return edited(cell, 'text:span', (span) => (isUnseen(attribute(span, 'text:style-name')) ? '' : span));
  });
  return `${start}${shown.join('')}</table:table-row>`;
}

/** The content of a workbook without what a person would not go by, which the library does not tell apart. */
export function clearOds(content: string, styles: string): string {
  const isUnseen = unseenBy(styles + content);
  let rows = 0;
  return edited(content, 'table:table', (sheet) => {
    if (isUnseen(attribute(sheet, 'table:style-name'))) return '';
    const columns: string[] = [];
    for (const [column] of sheet.matchAll(/<table:table-column [^<>]*>/g)) {
      const end = Math.min(columns.length + repeats(column, 'columns'), MOST_COLUMNS);
      while (columns.length < end) columns.push(column);
    }
    return edited(sheet, 'table:table-row', (row) => {
      if (COLLAPSED.test(row)) return `${row.split('>', 1)[0]}><table:table-cell/></table:table-row>`;
      if (!/<text:p|office:value/.test(row)) return row;
      // The library would make every copy of a repeated row before anything could count them.
      rows += repeats(row, 'rows');
      refuseAbove('rows', rows);
      return rowWithoutUnseen(row, columns, isUnseen);
    });
  });
}

/** The library follows one condition of a number format, and prints every other to the log. */
export const withoutConditions = (xml: string): string =>
  xml.replace(/<style:map (?![^<>]*"value\(\)&gt;=0")[^<>]*\/>/g, '');
