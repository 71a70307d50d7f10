import type { PlaceField } from '../stated.ts';
import type { Source, Span } from './source.ts';

export type Place = Partial<Record<PlaceField, Span>>;

/** A piece of text that belongs to a stop, and what it holds of the stop's address. */
export interface Passage {
  /** The anchor as the model gave it, and where it stands. */
  words?: string;
  anchor: Span;
  place: Place;
  /** Where the anchor heads a column of a table: the cells below it. */
  cells?: Span[];
}

/** How many letters may stand before or within an address. */
export const SLACK = { lead: 200, within: 110, acrossParagraphs: 60 };
export const PARAGRAPH_BREAK = /\n[> \t\r]*\n/;

export const spansOf = (place: Place): Span[] => Object.values(place);
export const sizeOf = ({ place }: Passage): number => spansOf(place).length;
export const endOf = ({ anchor, place }: Passage): number =>
  Math.max(anchor.end, ...spansOf(place).map(({ end }) => end));

export function isClose(source: Source, gap: Span, slack: number): boolean {
  const text = source.slice(gap);
  const letters = text.replace(/\P{L}/gu, '').length;
  return letters <= (PARAGRAPH_BREAK.test(text) ? SLACK.acrossParagraphs : slack) && !text.includes('\f');
}
