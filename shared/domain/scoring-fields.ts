import { cheapestPairs } from './scoring-pairs.ts';

export const FIELD_OUTCOMES = ['right', 'wrong', 'missed', 'invented', 'absent'] as const;
/** `absent` is rightly absent. */
export type FieldOutcome = (typeof FIELD_OUTCOMES)[number];

/** One labelled value, or one list element that is missing or extra. */
export interface Mark {
  path: string;
  outcome: FieldOutcome;
  expected?: unknown;
  given?: unknown;
  /** For a missing element, the paths of the values that went with it. */
  lost?: string[];
}

export const UNSCORED = new Set(['description', 'notes', 'order_id']);

export const isFault = ({ outcome }: Mark): boolean => outcome !== 'right' && outcome !== 'absent';

/** `orders[0].stops[1].city` is the field `stops.city`. */
export const fieldOf = (path: string): string => path.replaceAll(/\[\d+\]/g, '').replace(/^orders\./, '');

const isRecord = (value: unknown): value is Record<string, unknown> => typeof value === 'object' && value !== null;
const isNothing = (value: unknown): boolean => value == null || (Array.isArray(value) && value.length === 0);

/** Going through upper case makes ß and ss, and the Turkish i's, one. */
function bare(text: string): string {
  const folded = text.normalize('NFKC').toUpperCase().toLowerCase();
  return folded.replaceAll(/[^\p{L}\p{M}\p{N}]|\u0307/gu, '');
}

function isSame(expected: unknown, given: unknown): boolean {
  if (typeof given === 'number') {
    return Math.abs(Number(expected) - given) <= Math.max(Math.abs(Number(expected)) * 0.005, 0.05) + 1e-9;
  }
  return bare(String(expected)) === bare(String(given));
}

/** Marks every value that the label lists, and no other. */
export function markFields(expected: unknown, given: unknown, path: string): Mark[] {
  if (Array.isArray(expected) && !(isNothing(expected) && isNothing(given))) {
    return markList(expected, Array.isArray(given) ? given : [], path);
  }
  if (isNothing(expected)) return [{ path, outcome: isNothing(given) ? 'absent' : 'invented', given }];
  if (isRecord(expected)) {
    return Object.entries(expected)
      .filter(([key]) => !UNSCORED.has(key))
      .flatMap(([key, value]) => markFields(value, isRecord(given) ? given[key] : undefined, `${path}.${key}`));
  }
  if (given === undefined) return [{ path, outcome: 'missed', expected }];
  return [{ path, outcome: isSame(expected, given) ? 'right' : 'wrong', expected, given }];
}

function markElement(expected: unknown, given: unknown, path: string): Mark[] {
  if (expected === undefined) return [{ path, outcome: 'invented', given }];
  const marks = markFields(expected, given, path);
  if (given !== undefined) return marks;
  const lost = marks.filter(isFault).flatMap((mark) => mark.lost ?? mark.path);
  return [{ path, outcome: 'missed', expected, ...(lost.length > 0 && { lost }) }];
}

/** Elements are paired by best match, so one lost line is one fault and leaves its neighbours right. */
function markList(expected: unknown[], given: unknown[], path: string): Mark[] {
  const places = Array.from({ length: Math.max(expected.length, given.length) }, (_, place) => place);
  const marksOf = (row: number, column: number): Mark[] => markElement(expected[row], given[column], `${path}[${row}]`);
  const costOf = (row: number, column: number): number => {
    const faults = marksOf(row, column).filter(isFault);
    // Between equal matches, an element keeps its place.
    return faults.flatMap((mark) => mark.lost ?? mark.path).length * places.length ** 2 + Math.abs(row - column);
  };
  const columns = cheapestPairs(places.map((row) => places.map((column) => costOf(row, column))));
  const marks = columns.flatMap((column, row) => marksOf(row, column));

  const sequence = columns.slice(0, expected.length).filter((column) => column < given.length);
  const driven = sequence.toSorted((a, b) => a - b);
  if (!path.endsWith('.stops') || sequence.join() === driven.join()) return marks;
  return [...marks, { path: `${path}.sequence`, outcome: 'wrong', expected: driven, given: sequence }];
}
