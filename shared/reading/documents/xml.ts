import { type Element, isTag } from 'domhandler';
import { strFromU8 } from 'fflate';
import { DomUtils, parseDocument } from 'htmlparser2';

export const nameOf = (element: Element): string => element.name.slice(element.name.indexOf(':') + 1);
export const elementsIn = (element?: Element): Element[] => element?.children.filter(isTag) ?? [];
export const child = (element: Element | undefined, name: string): Element | undefined =>
  elementsIn(element).find((each) => nameOf(each) === name);
/** At any depth. */
export const below = (element: Element | undefined, name: string): Element[] =>
  DomUtils.findAll((each) => nameOf(each) === name, element?.children ?? []);

export const rootOf = (part: Uint8Array = new Uint8Array()): Element | undefined =>
  parseDocument(strFromU8(part), { xmlMode: true }).children.find(isTag);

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
