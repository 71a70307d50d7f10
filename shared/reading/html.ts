import { type ChildNode, DomHandler, type Element, isTag, isText } from 'domhandler';
import { DomUtils, Parser } from 'htmlparser2';
import { Unreadable } from './documents/unreadable.ts';
import { LIMITS, pastLimit, TOO_MUCH_TEXT } from './limits.ts';
import { cascade, type Style } from './styles.ts';
import { isLegible, isRemoved, type Look, lookOf, PAGE_LOOK, pixelsOf } from './visibility.ts';

/** How a page shows an image. */
export interface ShownImage {
  source: string;
  linked: boolean;
  /** NaN where the page does not say. */
  width: number;
  height: number;
  charactersBefore: number;
}

export interface Page {
  text: string;
  images: ShownImage[];
  hidesText: boolean;
}

interface Walk extends Omit<Page, 'text'> {
  styleOf(element: Element): Style;
  characters: number;
}

/** A cell that reaches into the rows below. */
interface Merged {
  text: string;
  rows: number;
}

const NOT_TEXT = new Set(['title', 'style', 'script', 'template', 'xml', 'iframe', 'datalist']);
const PARAGRAPHS = /^(?:p|h[1-6]|table|blockquote|pre|ul|ol|dl|hr)$/;
const LINES = /^(?:div|li|dt|dd|tr|td|th|caption|address|center|section|article|header|footer|body)$/;
const MAX_COLUMN_SPAN = 50;

// Until the text is tidied, two control characters stand for the edges of blocks, so that edges that meet make one break.
const LINE = '\v';
const PARAGRAPH = '\f';

/** The parser slows with depth, so a page is refused as soon as it is too deep. */
class ShallowDom extends DomHandler {
  override onopentag(name: string, attribs: Record<string, string>): void {
    if (this.tagStack.length > LIMITS.htmlDepth) {
      throw new Unreadable(pastLimit(LIMITS.htmlDepth, 'HTML elements inside one another'));
    }
    super.onopentag(name, attribs);
  }
}

/** The text that a person sees: a tab between cells, and nothing that is hidden or struck out. */
export function readHtml(html: string): Page {
  if (html.replace(/base64,[\w+/=\s]+/g, '').length > LIMITS.htmlCharacters) {
    throw new Unreadable(pastLimit(LIMITS.htmlCharacters, 'characters of HTML'));
  }
  const dom = new ShallowDom();
  new Parser(dom).end(html);
  const { children } = dom.root;
  const sheets = DomUtils.getElementsByTagName('style', children).filter(({ attribs }) => attribs.media !== 'print');
  const walk: Walk = { styleOf: cascade(DomUtils.textContent(sheets)), images: [], hidesText: false, characters: 0 };
  const text = tidy(children.map((node) => textOf(node, PAGE_LOOK, walk)).join(''));
  return { text, images: walk.images, hidesText: walk.hidesText };
}

function textOf(node: ChildNode, outer: Look, walk: Walk, merged: Merged[] = []): string {
  if (isText(node)) return wordsOf(node.data, outer, walk);
  if (!isTag(node) || NOT_TEXT.has(node.name)) return '';
  const style = walk.styleOf(node);
  if (isRemoved(node, style)) {
    walk.hidesText ||= DomUtils.textContent(node).trim() !== '';
    return '';
  }
  const look = lookOf(node, style, outer);
  if (node.name === 'br') return '\n';
  if (node.name === 'img') noteImage(node, style, look, walk);
  if (node.name === 'input') return inputText(node, look, walk);
  if (node.name === 'tr') return rowText(node, look, walk, merged);

  const mergedInside = node.name === 'table' ? [] : merged;
  const inner = node.children.map((child) => textOf(child, look, walk, mergedInside)).join('');
  // An address in angle brackets that nobody escaped.
  if (node.name.includes('@')) return wordsOf(`<${node.name}>`, look, walk) + inner;
  if (node.name === 'blockquote') return quoted(tidy(inner), walk);
  // "8<sup>30</sup>" is not 830.
  if (node.name === 'sup' && /^\d\d/.test(inner)) return ` ${inner}`;
  // Outlook writes every line as a paragraph without margins.
  if (LINES.test(node.name) || node.attribs.class?.startsWith('Mso')) return LINE + inner + LINE;
  return PARAGRAPHS.test(node.name) ? PARAGRAPH + inner + PARAGRAPH : inner;
}

function quoted(text: string, walk: Walk): string {
  const marked = text.replace(/^(?=.)/gm, '> ');
  count(marked.length - text.length, walk);
  return PARAGRAPH + marked + PARAGRAPH;
}

function wordsOf(data: string, look: Look, walk: Walk): string {
  const words = data.replace(/[\u00ad\u200b\ufeff\v\f\r]/g, '');
  const length = words.trim().length;
  if (length > 0 && !isLegible(look)) {
    walk.hidesText = true;
    return ' ';
  }
  count(length, walk);
  return look.keepsSpace ? words : words.replace(/[ \t\n]+/g, ' ');
}

function count(characters: number, walk: Walk): void {
  walk.characters += characters;
  if (walk.characters > LIMITS.characters) throw new Unreadable(TOO_MUCH_TEXT);
}

function noteImage({ attribs }: Element, style: Style, { linked }: Look, walk: Walk): void {
  const [width, height] = [pixelsOf(style.width ?? attribs.width), pixelsOf(style.height ?? attribs.height)];
  walk.images.push({ source: attribs.src ?? '', linked, width, height, charactersBefore: walk.characters });
}

function inputText({ attribs }: Element, look: Look, walk: Walk): string {
  const type = attribs.type?.toLowerCase();
  if (type === 'checkbox' || type === 'radio') return wordsOf('checked' in attribs ? '☒ ' : '☐ ', look, walk);
  return type === 'hidden' ? '' : wordsOf(` ${attribs.value ?? ''} `, look, walk);
}

function rowText(row: Element, look: Look, walk: Walk, merged: Merged[]): string {
  const cells: string[] = [];
  const repeatMerged = (): void => {
    for (let above = merged[cells.length]; above && above.rows-- > 0; above = merged[cells.length]) {
      count(above.text.length + 1, walk);
      cells.push(above.text);
    }
  };
  for (const cell of row.children.filter((child) => isTag(child) || DomUtils.textContent(child).trim())) {
    repeatMerged();
    const { rowspan, colspan } = isTag(cell) ? cell.attribs : ({} as Style);
    const padding: string[] = Array(Math.min(Math.max(Math.trunc(Number(colspan)) || 1, 1), MAX_COLUMN_SPAN) - 1).fill(
      '',
    );
    for (const text of [tidy(textOf(cell, look, walk)), ...padding]) {
      merged[cells.length] = { text, rows: (Number(rowspan) || 1) - 1 };
      cells.push(text);
    }
  }
  while (cells.length < merged.length) {
    repeatMerged();
    cells.push('');
  }
  while (cells.at(-1) === '') cells.pop();
  merged.length = merged.findLastIndex(({ rows }) => rows > 0) + 1;

  // Mail is laid out with tables, too: then each cell is a box of its own.
  const filled = cells.filter(Boolean);
  const isLayout = filled.some((text) => text.includes('\t') || (filled.length === 1 && text.includes('\n')));
  if (isLayout) return PARAGRAPH + filled.join(PARAGRAPH) + PARAGRAPH;
  return LINE + cells.map((text) => text.replace(/\n+/g, '; ')).join('\t') + LINE;
}

function tidy(text: string): string {
  return text
    .replace(/[ \n\v\f]+/g, (gap) => {
      const blocks = gap.includes(PARAGRAPH) ? 2 : Number(gap.includes(LINE));
      // A <br> on a line of its own is an empty line; one that ends a block is nothing.
      const breaks = /\v *\n/.test(gap) ? 2 : gap.split('\n').length - 1;
      return '\n'.repeat(Math.min(Math.max(blocks, breaks), 2)) || ' ';
    })
    .split('\n')
    .map((line) => line.replaceAll('\u00a0', ' ').trimEnd())
    .join('\n')
    .replace(/\n{3,}/g, '\n\n')
    .replace(/^[\n ]+/, '')
    .trimEnd();
}
