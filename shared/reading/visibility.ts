import { colord, extend } from 'colord';
import names from 'colord/plugins/names';
import type { Element } from 'domhandler';
import type { Style } from './styles.ts';

extend([names]);

/** What text inherits from the elements around it. */
export interface Look {
  fontPixels: number;
  colour: string;
  background: string;
  invisible: boolean;
  keepsSpace: boolean;
  linked: boolean;
}

export const PAGE_LOOK: Look = {
  fontPixels: 16,
  colour: 'black',
  background: 'white',
  invisible: false,
  keepsSpace: false,
  linked: false,
};

const STRUCK_OUT = new Set(['s', 'strike', 'del']);
const PIXELS_PER: Record<string, number> = { pt: 4 / 3, in: 96, cm: 38, mm: 3.8, rem: 16 };

/** Whether an element and all in it is hidden or struck out. */
export function isRemoved({ name, attribs }: Element, style: Style): boolean {
  const isShut = ['height', 'max-height', 'width', 'max-width'].some((side) => pixelsOf(style[side]) <= 1);
  const isClipped = ['overflow', 'overflow-x', 'overflow-y'].some((axis) => /hidden|clip/.test(style[axis] ?? ''));
  return (
    STRUCK_OUT.has(name) ||
    `${style['text-decoration']} ${style['text-decoration-line']}`.includes('line-through') ||
    'hidden' in attribs ||
    style.display === 'none' ||
    style['mso-hide'] === 'all' ||
    Number.parseFloat(style.opacity ?? '') < 0.1 ||
    (isShut && isClipped) ||
    /^(?:rect\((?:[01](?:px)?[, ]*){4}\)|inset\((?:50|100)%\))/.test(style.clip ?? style['clip-path'] ?? '') ||
    /scale[xy]?\(0\)/.test(style.transform ?? '') ||
    ['left', 'top', 'margin-left', 'margin-top', 'text-indent'].some((side) => pixelsOf(style[side]) < -500)
  );
}

export function lookOf({ name, attribs }: Element, style: Style, outer: Look): Look {
  const fontSize = style['font-size'] ?? /(?:^|\s)(0|[\d.]+(?:px|pt|em|%))(?=[\s/]|$)/.exec(style.font ?? '')?.[1];
  const fontPixels = pixelsOf(fontSize, outer.fontPixels);
  const colour = style.color ?? (name === 'font' ? attribs.color : attribs.text);
  const backgrounds = [
    style['background-image'],
    attribs.background,
    style['background-color'],
    style.background?.includes('(')
      ? style.background
      : style.background?.split(' ').find((word) => colord(word).isValid()),
    attribs.bgcolor,
  ];
  return {
    fontPixels: Number.isNaN(fontPixels) ? (fontSize ? PAGE_LOOK.fontPixels : outer.fontPixels) : fontPixels,
    colour: colour && colour !== 'inherit' ? colour.toLowerCase() : outer.colour,
    background: backgrounds.find(isPaint)?.toLowerCase() ?? outer.background,
    invisible: style.visibility ? /hidden|collapse/.test(style.visibility) : outer.invisible,
    keepsSpace: style['white-space'] ? style['white-space'].startsWith('pre') : name === 'pre' || outer.keepsSpace,
    linked: outer.linked || (name === 'a' && 'href' in attribs),
  };
}

export function isLegible({ fontPixels, colour, background, invisible }: Look): boolean {
  if (invisible || fontPixels < 3 || !isPaint(colour) || colour === background) return false;
  const [ink, paper] = [colord(colour), colord(background)];
  if (!ink.isValid() || !paper.isValid()) return true;
  return (['r', 'g', 'b'] as const).some((channel) => Math.abs(ink.rgba[channel] - paper.rgba[channel]) > 16);
}

/** NaN for no length. */
export function pixelsOf(length = '', fontPixels?: number): number {
  const unit = /^-?[\d.]+([a-z%]*)/.exec(length)?.[1] ?? '';
  const relative: Record<string, number> = { em: fontPixels ?? 16, '%': (fontPixels ?? 800) / 100 };
  return Number.parseFloat(length) * (relative[unit] ?? PIXELS_PER[unit] ?? 1);
}

function isPaint(colour?: string): boolean {
  return Boolean(colour) && !/^(?:none|inherit)$/.test(colour ?? '') && colord(colour ?? '').alpha() >= 0.1;
}
