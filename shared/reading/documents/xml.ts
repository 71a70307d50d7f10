import { DomHandler, type Element, isTag } from 'domhandler';
import { strFromU8 } from 'fflate';
import { DomUtils, Parser } from 'htmlparser2';
import { refuseAbove } from './limits.ts';

export const nameOf = (element: Element): string => element.name.slice(element.name.indexOf(':') + 1);
export const elementsIn = (element?: Element): Element[] => element?.children.filter(isTag) ?? [];
export const child = (element: Element | undefined, name: string): Element | undefined =>
  element?.children.find((each): each is Element => isTag(each) && nameOf(each) === name);
/** At any depth. */
export const below = (element: Element | undefined, name: string): Element[] =>
  DomUtils.findAll((each) => nameOf(each) === name, element?.children ?? []);

const NONE = {};
const TAG_START = 0x3c;

/** A part may have a million elements. These share what is alike, and lose the spare room in their lists. */
export function rootOf(part: Uint8Array = new Uint8Array()): Element | undefined {
  let tags = 0;
  for (let at = part.indexOf(TAG_START); at >= 0; at = part.indexOf(TAG_START, at + 1)) tags++;
  refuseAbove('XML tags', tags);
  const names = new Map<string, string>();
  const handler = new DomHandler(null, { xmlMode: true }, (element) => {
    if (!names.has(element.name)) names.set(element.name, element.name);
    element.name = names.get(element.name) as string;
    element.children = element.children.slice();
    if (Object.keys(element.attribs).length === 0) element.attribs = NONE;
  });
  new Parser(handler, { xmlMode: true }).end(strFromU8(part));
  return handler.root.children.find(isTag);
}

/** Edits each element with that name. Splitting stays linear where an end tag is missing; a pattern would not. */
export function edited(xml: string, name: string, edit: (element: string) => string): string {
  return xml
    .split(new RegExp(`(?=<${name}[ >/])|(?<=</${name}>)`))
    .map((piece) => (piece.endsWith(`</${name}>`) ? edit(piece) : piece))
    .join('');
}

/** Of the first tag in a piece of XML. */
export const attribute = (xml: string, name: string): string | undefined =>
  new RegExp(`^[^>]*\\s${name}="([^"]*)"`).exec(xml)?.[1];
