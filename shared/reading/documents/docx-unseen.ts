import type { Element } from 'domhandler';
import { below, child, nameOf } from './xml.ts';

export const setting = (element: Element | undefined, name: string): string | undefined =>
  child(element, name)?.attribs['w:val'];
export const isOn = (element: Element | undefined, name: string): boolean =>
  !!child(element, name) && !/^(?:0|false|off)$/.test(setting(element, name) ?? '');

const LONGEST_CHAIN = 12;
const WHITE = 'FFFFFF';

function around(element: Element, name: string): Element | undefined {
  let outer = element.parent as Element | null;
  while (outer?.name && nameOf(outer) !== name) outer = outer.parent as Element | null;
  return outer?.name ? outer : undefined;
}

function fillOf(format?: Element): string | undefined {
  const { 'w:fill': fill = 'auto', 'w:val': pattern = 'clear' } = child(format, 'shd')?.attribs ?? {};
  if (!/^(?:clear|nil)$/.test(pattern)) return pattern;
  return fill === 'auto' ? undefined : fill.toUpperCase();
}

/** The runs that are hidden, struck out, tiny or of their ground's colour, by their own format or by a style. */
export function unseenRuns(root: Element | undefined, stylesRoot: Element | undefined): Element[] {
  const styles = new Map(below(stylesRoot, 'style').map((style) => [style.attribs['w:styleId'], style]));
  const chainOf = (id?: string): Element[] => {
    const chain: Element[] = [];
    let style = id ? styles.get(id) : undefined;
    for (; style && chain.length < LONGEST_CHAIN; style = styles.get(setting(style, 'basedOn') ?? ''))
      chain.push(style);
    return chain;
  };
  // A shape behind the text, or the page's own colour, may be the ground of any word.
  const hasBackdrop =
    !!child(root, 'background') || below(root, 'anchor').some(({ attribs }) => attribs.behindDoc === '1');

  /** Nothing if it cannot be told. */
  function groundOf(run: Element, formats: (Element | undefined)[]): string | undefined {
    if (child(child(run, 'rPr'), 'highlight')) return undefined;
    const fill = [...formats, child(around(run, 'tc'), 'tcPr')].map(fillOf).find(Boolean);
    if (fill) return fill;
    const table = around(run, 'tbl');
    const format = child(table, 'tblPr');
    const isShaded =
      fillOf(format) || chainOf(setting(format, 'tblStyle')).some((style) => below(style, 'shd').length > 0);
    const isNested = table && around(table, 'tbl');
    return hasBackdrop || isShaded || isNested || around(run, 'txbxContent') || !around(run, 'body')
      ? undefined
      : WHITE;
  }

  const paragraphFormats = new Map<Element | undefined, Element | undefined>(
    below(root, 'p').map((each) => [each, child(each, 'pPr')]),
  );
  return below(root, 'r').filter((run) => {
    const paragraph = paragraphFormats.get(around(run, 'p'));
    const paragraphStyles = chainOf(setting(paragraph, 'pStyle'));
    const formats = [run, ...chainOf(setting(child(run, 'rPr'), 'rStyle')), ...paragraphStyles].map((each) =>
      child(each, 'rPr'),
    );
    const nearest = (name: string): Element | undefined => formats.find((format) => child(format, name));
    if (['vanish', 'strike', 'dstrike'].some((name) => isOn(nearest(name), name))) return true;
    if (Number(setting(nearest('sz'), 'sz')) < 4) return true;
    const colour = setting(nearest('color'), 'color')?.toUpperCase();
    return (
      !!colour &&
      colour === groundOf(run, [...formats, paragraph, ...paragraphStyles.map((each) => child(each, 'pPr'))])
    );
  });
}
