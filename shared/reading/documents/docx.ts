import type { Element } from 'domhandler';
import { DomUtils } from 'htmlparser2';
import { dingbat } from './dingbats.ts';
import type { DocumentText } from './document.ts';
import { isOn, setting, unseenRuns } from './docx-unseen.ts';
import { refuseAbove } from './limits.ts';
import { embeddedInDocx } from './office-pictures.ts';
import { embeddedAt, unpack } from './office-zip.ts';
import { parsing, Unreadable } from './unreadable.ts';
import { child, elementsIn, nameOf, rootOf } from './xml.ts';

/** In reading order. A letterhead, which names the customer, stands in a header or a footer. */
const PARTS = ['header', 'document', 'footnotes', 'endnotes', 'comments', 'footer'];
/** Tracked deletions, a field's code, tab stops, and the second copy of a text box. */
const NOT_TEXT = new Set(['del', 'moveFrom', 'instrText', 'pPr', 'rPr', 'Fallback']);
const SIGNS: Record<string, string> = { tab: '\t', ptab: '\t', br: '\n', cr: '\n', noBreakHyphen: '-' };

function runText(run: Element): string {
  const format = child(run, 'rPr');
  const text = inside(run);
  const font = child(format, 'rFonts')?.attribs['w:ascii'] ?? '';
  // "8³⁰" is not 830.
  if (setting(format, 'vertAlign') === 'superscript' && /^\d\d/.test(text)) return ` ${text}`;
  return (text.length === 1 && dingbat(font, text.charCodeAt(0))) || text;
}

/** The rows or cells of a table, which content controls may wrap. */
function partsOf(element: Element, name: string): Element[] {
  return elementsIn(element).flatMap((each) => (nameOf(each) === name ? each : partsOf(each, name)));
}

function tableText(table: Element): string {
  let above: string[] = [];
  const empty = (count: number): string[] => Array(Math.min(Math.max(count || 0, 0), 63)).fill('');
  const rows = partsOf(table, 'tr').map((row) => {
    if (child(child(row, 'trPr'), 'del')) return '';
    const cells = empty(Number(setting(child(row, 'trPr'), 'gridBefore')));
    for (const cell of partsOf(row, 'tc')) {
      const format = child(cell, 'tcPr');
      const merged = child(format, 'vMerge') && setting(format, 'vMerge') !== 'restart';
      cells.push(
        merged ? (above[cells.length] ?? '') : inside(cell).trim(),
        ...empty(Number(setting(format, 'gridSpan')) - 1),
      );
    }
    above = cells;
    const filled = cells.filter(Boolean);
    // A page is laid out with tables, too: then each cell is a box of its own.
    const isLayout = filled.some((text) => text.includes('\t') || (filled.length === 1 && text.includes('\n')));
    if (isLayout) return `\n${filled.join('\n\n')}\n\n`;
    return filled.length > 0 ? `${cells.map((text) => text.replace(/\s*\n\s*/g, '; ')).join('\t')}\n` : '';
  });
  refuseAbove(
    'characters',
    rows.reduce((sum, row) => sum + row.length, 0),
  );
  return `\n${rows.join('')}\n`;
}

function textOf(element: Element): string {
  const name = nameOf(element);
  if (NOT_TEXT.has(name)) return '';
  if (name === 't') return DomUtils.textContent(element).replace(/[\r\n]/g, ' ');
  if (name === 'r') return runText(element);
  if (name === 'p') return `${inside(element).replace(/\t+/g, '\t')}\n`;
  if (name === 'tbl') return tableText(element);
  if (name === 'txbxContent') return `\n\n${inside(element)}\n`;
  if (name === 'sym')
    return dingbat(element.attribs['w:font'] ?? '', Number.parseInt(element.attribs['w:char'] ?? '', 16)) ?? '';
  if (name === 'checkBox') return isOn(element, child(element, 'checked') ? 'checked' : 'default') ? '☒' : '☐';
  if (name === 'ddList') {
    const entries = elementsIn(element).filter((each) => nameOf(each) === 'listEntry');
    return entries[Number(setting(element, 'result') ?? 0)]?.attribs['w:val'] ?? '';
  }
  // "Click here to enter text" is not what was entered.
  if (name === 'sdt' && isOn(child(element, 'sdtPr'), 'showingPlcHdr') && !partsOf(element, 'tc').length) return '';
  return SIGNS[name] ?? inside(element);
}

const inside = (element: Element): string => elementsIn(element).map(textOf).join('');

function partText(root?: Element): string {
  const lines = (root ? textOf(root) : '').split('\n');
  return lines
    .map((line) => line.trimEnd())
    .join('\n')
    .replace(/\n{3,}/g, '\n\n')
    .replace(/^\n+/, '')
    .trimEnd();
}

export function readDocx(bytes: Uint8Array): Promise<DocumentText> {
  return parsing('Word document', () => {
    const parts = unpack(bytes);
    const paths = Object.keys(parts);
    const named = (part: string): string[] => paths.filter((path) => new RegExp(`^word/${part}\\d*\\.xml$`).test(path));
    const [body] = named('document');
    if (!body) throw new Error('no body');
    if (paths.some((name) => /^word\/(?:afchunk|.*\.(?:mht|html?|rtf)$)/i.test(name))) {
      throw new Unreadable('it wraps a document of another format, which cannot be read');
    }
    const styles = rootOf(parts['word/styles.xml']);
    const roots = new Map(PARTS.flatMap(named).map((path) => [path, rootOf(parts[path])]));
    for (const root of roots.values()) for (const run of unseenRuns(root, styles)) run.children = [];
    const text = [...new Set([...roots.values()].map(partText))].filter(Boolean).join('\n\n');
    return { text, ...embeddedAt(bytes, embeddedInDocx(parts, body, roots.get(body), text)) };
  });
}
