import type { Element } from 'domhandler';
import type { Unzipped } from 'fflate';
import { DomUtils } from 'htmlparser2';
import { isDecoration, STAMP } from './decoration.ts';
import { linksOf } from './office-zip.ts';
import { attribute, below, child, elementsIn, nameOf, rootOf } from './xml.ts';

/** Points in a unit. A bare number counts in EMU. */
const UNITS: Record<string, number> = { '': 1 / 12_700, pt: 1, px: 0.75, in: 72, cm: 28.35, mm: 2.835 };
/** A cell of a sheet as it is by default, in points. */
export const CELL = { width: 48, height: 15 };
/** The rows of a sheet in which a letterhead starts. */
export const TOP_ROWS = 3;
/** Old templates hold their logo as an object of a drawing program. */
const DRAWING_PROGRAM = /PBrush|Paint|Photo|Picture|Corel|Equation/i;

/** A size that is not known counts as large. */
function points(length = ''): number {
  const [, digits, unit = ''] = /^([\d.]+)([a-z]*)$/.exec(length.trim()) ?? [];
  return Number(digits) * (UNITS[unit] ?? Number.NaN) || Infinity;
}

const isDocument = ({ attribs }: Element): boolean => !DRAWING_PROGRAM.test(attribs.ProgID ?? attribs.progId ?? '');

/** The paths of the large pictures and the objects in the body. A header or footer holds only the letterhead. */
export function embeddedInDocx(parts: Unzipped, path: string, body: Element | undefined, text: string): string[] {
  const links = linksOf(parts, path);
  const hasText = text.length >= STAMP;
  const ids: (string | undefined)[] = [];
  let isFirst = true;
  const visit = (element: Element): void => {
    const name = nameOf(element);
    if (['del', 'moveFrom', 'Fallback'].includes(name)) return;
    const object = child(element, 'OLEObject');
    if (object && isDocument(object)) {
      ids.push(object.attribs['r:id']);
      return;
    }
    if (name === 't') isFirst = false;
    const isDrawing = name === 'inline' || name === 'anchor';
    if (isDrawing || child(element, 'imagedata')) {
      const { style = '', behindDoc } = element.attribs;
      const { cx = /\bwidth:([^;]+)/.exec(style)?.[1], cy = /\bheight:([^;]+)/.exec(style)?.[1] } =
        child(element, 'extent')?.attribs ?? {};
      const isBackground = hasText && (behindDoc === '1' || /z-index:-/.test(style));
      if (!isBackground && !isDecoration({ width: points(cx), height: points(cy), atEdge: hasText && isFirst })) {
        for (const { attribs } of below(element, isDrawing ? 'blip' : 'imagedata'))
          ids.push(attribs['r:embed'] ?? attribs['r:id'] ?? attribs['r:link']);
      }
    }
    elementsIn(element).forEach(visit);
  };
  elementsIn(body).forEach(visit);
  return ids.flatMap((id) => links.get(id) ?? []);
}

function isLargeOnSheet(anchor: Element, hasText: boolean): boolean {
  const at = (corner: string, line: string): number =>
    Number(DomUtils.textContent(child(child(anchor, corner), line) ?? []));
  const across = (line: string, size: number): number => (at('to', line) - at('from', line)) * size;
  const size = below(anchor, 'ext').find(({ attribs }) => Number(attribs.cx) > 0)?.attribs;
  const width = size ? points(size.cx) : across('col', CELL.width);
  const height = size ? points(size.cy) : across('row', CELL.height);
  return !isDecoration({ width, height, atEdge: hasText && at('from', 'row') < TOP_ROWS });
}

/** The paths of the large pictures and the objects on one sheet. */
export function embeddedInXlsx(parts: Unzipped, sheet: string, hasText: boolean): string[] {
  return [...linksOf(parts, sheet).values()].flatMap((path) => {
    if (path.includes('/embeddings/')) return path;
    if (!/drawings\/[^/]+\.xml$/.test(path)) return [];
    const links = linksOf(parts, path);
    const large = elementsIn(rootOf(parts[path])).filter((anchor) => isLargeOnSheet(anchor, hasText));
    return large
      .flatMap((anchor) => below(anchor, 'blip'))
      .flatMap(({ attribs }) => links.get(attribs['r:embed']) ?? []);
  });
}

/** The paths of the large pictures. */
export function embeddedInOds(xml: string, hasText: boolean): string[] {
  let rows = 0;
  return xml.split(/(?=<draw:frame |<table:table-row[ >]|<table:table )/).flatMap((piece) => {
    if (piece.startsWith('<table:table ')) rows = 0;
    if (piece.startsWith('<table:table-row')) rows += Number(attribute(piece, 'table:number-rows-repeated') ?? 1);
    const path = piece.startsWith('<draw:frame') && /xlink:href="(Pictures\/[^"]+)"/.exec(piece)?.[1];
    if (!path) return [];
    const [width = 0, height = 0, y = 0] = ['width', 'height', 'y'].map((name) =>
      points(attribute(piece, `svg:${name}`)),
    );
    const top = Math.max(rows - 1, 0) + (y < Infinity ? y / CELL.height : 0);
    return isDecoration({ width, height, atEdge: hasText && top < TOP_ROWS }) ? [] : path;
  });
}
