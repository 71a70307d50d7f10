import type { Element } from 'domhandler';
import { strFromU8, strToU8, type Unzipped } from 'fflate';
import { refuseAbove } from './limits.ts';
import { linksOf } from './office-zip.ts';
import { attribute, below, child, edited, elementsIn, rootOf } from './xml.ts';

const STRIKE = /<strike(?: val="(?:1|true)")? ?\/>/;
/** Either may give a cell a ground that its own format does not name. */
const PAINTS_CELLS = /<(?:tablePart|conditionalFormatting|picture)\b/;
const EMPTY_SHEET = strToU8('<worksheet><sheetData/></worksheet>');

type Look = 'unseen' | 'white' | undefined;

function colourOf(colour?: Element): string | undefined {
  const { rgb, theme, indexed, tint = '0' } = colour?.attribs ?? {};
  const isWhite = theme === '0' || indexed === '1' || indexed === '9';
  const name = isWhite ? 'FFFFFF' : (rgb?.slice(-6).toUpperCase() ?? (theme && `theme ${theme}`));
  return name && Number(tint) ? `${name} ${tint}` : name;
}

/** How each cell format shows its text. */
function looksIn(styles?: Element): Look[] {
  const [fonts, fills] = [elementsIn(child(styles, 'fonts')), elementsIn(child(styles, 'fills'))];
  return elementsIn(child(styles, 'cellXfs')).map(({ attribs }) => {
    const font = fonts[Number(attribs.fontId)];
    const strike = child(font, 'strike');
    if (strike && !/^(?:0|false)$/.test(strike.attribs.val ?? '')) return 'unseen';
    if (Number(child(font, 'sz')?.attribs.val) < 2) return 'unseen';
    const [fill] = elementsIn(fills[Number(attribs.fillId)]);
    const colour = colourOf(child(font, 'color'));
    const pattern = fill?.name === 'gradientFill' ? 'gradient' : (fill?.attribs.patternType ?? 'none');
    if (pattern === 'none') return colour === 'FFFFFF' ? 'white' : undefined;
    return pattern === 'solid' && colour && colour === colourOf(child(fill, 'fgColor')) ? 'unseen' : undefined;
  });
}

/** A desk crosses out the load that it no longer wants. */
const withoutStruckRuns = (xml: string): string =>
  STRIKE.test(xml) ? edited(xml, 'r', (run) => (STRIKE.test(run) ? '' : run)) : xml;

function withoutUnseenCells(xml: string, looks: Look[]): string {
  if (!looks.some(Boolean)) return xml;
  const isOnPaper = !PAINTS_CELLS.test(xml);
  return edited(xml, 'c', (cell) => {
    const look = looks[Number(attribute(cell, 's'))];
    const isUnseen = look === 'unseen' || (look === 'white' && isOnPaper);
    return isUnseen ? `${cell.slice(0, cell.indexOf('>')).replace(/ t="\w+"/, '')}/>` : cell;
  });
}

function filledRows(xml: string): number {
  const isShown = (row: string): boolean => !/^[^>]* hidden="(?:1|true)"/.test(row);
  return xml.split('<row').filter((row) => /<v>[^<]|<is>/.test(row) && isShown(row)).length;
}

/** Takes out what a person would not go by and the library does not tell apart. Gives the paths of the visible sheets. */
export function clearXlsx(parts: Unzipped): string[] {
  const links = linksOf(parts, 'xl/workbook.xml');
  const looks = looksIn(rootOf(parts['xl/styles.xml']));
  const strings = parts['xl/sharedStrings.xml'];
  if (strings) parts['xl/sharedStrings.xml'] = strToU8(withoutStruckRuns(strFromU8(strings)));
  let rows = 0;
  return below(rootOf(parts['xl/workbook.xml']), 'sheet').flatMap(({ attribs }) => {
    const path = links.get(attribs['r:id']) ?? '';
    const sheet = parts[path];
    if (!sheet) return [];
    if (/hidden/i.test(attribs.state ?? '')) {
      parts[path] = EMPTY_SHEET;
      return [];
    }
    const xml = strFromU8(sheet);
    rows += filledRows(xml);
    refuseAbove('rows', rows);
    parts[path] = strToU8(withoutUnseenCells(withoutStruckRuns(xml), looks));
    return path;
  });
}
