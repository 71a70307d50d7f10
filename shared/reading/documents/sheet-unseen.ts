import { strFromU8, strToU8, type Unzipped } from 'fflate';
import { DomUtils, parseDocument } from 'htmlparser2';
import { refuseAbove } from './limits.ts';

const STRIKE = /<strike(?: val="(?:1|true)")? ?\/>/;

const tagsIn = (xml: string, outer: string, name: string): ReturnType<typeof DomUtils.getElementsByTagName> =>
  DomUtils.getElementsByTagName(name, DomUtils.getElementsByTagName(outer, parseDocument(xml, { xmlMode: true })));

/** Edits each element with that name. Splitting stays linear where an end tag is missing; a pattern would not. */
function edited(xml: string, name: string, edit: (element: string) => string): string {
  return xml
    .split(new RegExp(`(?=<${name}[ >])|(?<=</${name}>)`))
    .map((piece) => (piece.endsWith(`</${name}>`) ? edit(piece) : piece))
    .join('');
}

/** A desk crosses out the load that it no longer wants. */
function withoutStruckCells(xml: string, styles: string): string {
  const text = STRIKE.test(xml) ? edited(xml, 'r', (run) => (STRIKE.test(run) ? '' : run)) : xml;
  if (!STRIKE.test(styles)) return text;
  const struck = tagsIn(styles, 'fonts', 'font').map((font) =>
    STRIKE.test(DomUtils.getOuterHTML(font, { xmlMode: true })),
  );
  const formats = tagsIn(styles, 'cellXfs', 'xf').map(({ attribs }) => struck[Number(attribs.fontId)]);
  return edited(text, 'c', (cell) => {
    const [start = ''] = /^<c [^>]*/.exec(cell) ?? [];
    return formats[Number(/ s="(\d+)"/.exec(start)?.[1])] ? `${start.replace(/ t="\w+"/, '')}/>` : cell;
  });
}

function withoutHiddenOds(xml: string): string {
  const hidden = new Set<string | undefined>();
  edited(xml, 'style:style', (style) => {
    if (style.includes('table:display="false"')) hidden.add(/style:name="([^"]*)"/.exec(style)?.[1] ?? '');
    return style;
  });
  const sheets = edited(xml, 'table:table', (sheet) =>
    hidden.has(/^[^>]*table:style-name="([^"]*)"/.exec(sheet)?.[1]) ? '' : sheet,
  );
  return edited(sheets, 'table:table-row', (row) => {
    const [start = ''] = row.split('>', 1);
    // The library would make every copy of a repeated row before anything could count them.
    if (/<text:p|office:value/.test(row)) refuseAbove('rows', Number(/rows-repeated="(\d+)"/.exec(start)?.[1] ?? 1));
    return /table:visibility="(?:collapse|filter)"/.test(start)
      ? `${start}><table:table-cell/></table:table-row>`
      : row;
  });
}

/** Takes out of a workbook what a person would not go by, and the library does not tell apart. */
export function withoutUnseen(parts: Unzipped): Unzipped {
  const styles = strFromU8(parts['xl/styles.xml'] ?? new Uint8Array());
  return Object.fromEntries(
    Object.entries(parts).map(([name, bytes]) => {
      if (name === 'content.xml') return [name, strToU8(withoutHiddenOds(strFromU8(bytes)))];
      if (!/^xl\/(?:sharedStrings|worksheets\/[^/]+)\.xml$/.test(name)) return [name, bytes];
      return [name, strToU8(withoutStruckCells(strFromU8(bytes), styles))];
    }),
  );
}
