import { fold, plain } from '../fold.ts';
import type { Part } from '../mail.ts';
import type { Evidence } from '../result.ts';

/** Offsets into `Source.text`. */
export interface Span {
  start: number;
  end: number;
}

export const overlaps = (a: Span, b: Span): boolean => a.start < b.end && b.start < a.end;
export const contains = (outer: Span, inner: Span): boolean => outer.start <= inner.start && inner.start < outer.end;
export const gapBetween = (a: Span, b: Span): number => Math.max(a.start - b.end, b.start - a.end, 0);

export function leastBy<T>(items: readonly T[], measure: (item: T) => number): T | undefined {
  let [least, lowest]: [T | undefined, number] = [undefined, Number.POSITIVE_INFINITY];
  for (const item of items) {
    const value = measure(item);
    if (least === undefined || value < lowest) [least, lowest] = [item, value];
  }
  return least;
}

/** The index of the first of some sorted spans that starts at `position` or later. */
export function indexFrom(spans: readonly Span[], position: number): number {
  let [low, high] = [0, spans.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((spans[middle] as Span).start < position) low = middle + 1;
    else high = middle;
  }
  return low;
}

export const startingIn = <T extends Span>(spans: readonly T[], start: number, end: number): T[] =>
  spans.slice(indexFrom(spans, start), indexFrom(spans, end));

const PART_BREAK = '\n\n\f\n\n';
const SPACED_LETTER = /[\p{Script=Latin}\p{Script=Cyrillic}\p{Script=Greek}]/u;
/** More would be no evidence of anything, and only cost time. */
export const MOST_HITS = 1000;
/** Far enough for any line that a person wrote. */
const LONGEST_LINE = 1000;

/** All the texts that can support a value, as one. Searching ignores case, accents, spacing and punctuation. */
export class Source {
  readonly text: string;
  readonly #parts: (Span & { part: Part })[] = [];
  /** Only letters and digits, and where each stands in `text`. */
  readonly #squeezed: string;
  readonly #offsets: number[] = [];
  readonly #found = new Map<string, Span[]>();

  constructor(parts: readonly Part[]) {
    let start = 0;
    for (const part of parts) {
      this.#parts.push({ start, end: start + part.text.length, part });
      start += part.text.length + PART_BREAK.length;
    }
    this.text = plain(parts.map((part) => part.text).join(PART_BREAK));
    const folded = new Map<string, string>();
    const pieces: string[] = [];
    for (const { 0: piece, index } of this.text.matchAll(/[a-zA-Z0-9]+|[^\0-\x7f]/gu)) {
      const isAscii = piece.charCodeAt(0) < 128;
      if (!isAscii && !folded.has(piece)) folded.set(piece, fold(piece));
      const letters = isAscii ? piece.toLowerCase() : (folded.get(piece) ?? '');
      pieces.push(letters);
      for (let i = 0; i < letters.length; i++) this.#offsets.push(index + Math.min(i, piece.length - 1));
    }
    this.#squeezed = pieces.join('');
  }

  /** Where a value stands, in order. It never begins or ends inside a number, nor, if it is short, inside a word. */
  find(value: string): Span[] {
    const needle = fold(value);
    const known = this.#found.get(needle);
    if (known) return known;
    const hits: Span[] = [];
    for (let i = needle ? this.#squeezed.indexOf(needle) : -1; i >= 0; i = this.#squeezed.indexOf(needle, i + 1)) {
      const span = { start: this.#offsets[i] ?? 0, end: (this.#offsets[i + needle.length - 1] ?? 0) + 1 };
      const isWhole =
        !this.#cuts(span.start, needle.length) &&
        !this.#cuts(span.end, needle.length) &&
        span.end <= this.partAt(span).end;
      if (isWhole && hits.push(span) === MOST_HITS) break;
    }
    this.#found.set(needle, hits);
    return hits;
  }

  #cuts(position: number, length: number): boolean {
    const [before, after] = [this.text[position - 1] ?? '', this.text[position] ?? ''];
    if (before >= '0' && before <= '9') return after >= '0' && after <= '9';
    // A town may run into its state: "LIMAOH 45804".
    if (length > 2 && /^[A-Z]{2},? \d/.test(this.text.slice(position, position + 5))) return false;
    return length < 5 && SPACED_LETTER.test(before) && SPACED_LETTER.test(after);
  }

  /** The matches of a global pattern within a span, as they read in the whole text. */
  matches(
    pattern: RegExp,
    { start, end }: Span = { start: 0, end: this.text.length },
  ): (Span & { match: RegExpExecArray })[] {
    const from = Math.max(start - 12, 0);
    return [...this.text.slice(from, end + 12).matchAll(pattern)]
      .map((match) => ({ start: from + match.index, end: from + match.index + match[0].length, match }))
      .filter((hit) => hit.start >= start && hit.end <= end);
  }

  slice({ start, end }: Span): string {
    return this.text.slice(start, end);
  }

  before({ start }: Span, length: number): string {
    return this.text.slice(Math.max(start - length, 0), start);
  }

  after({ end }: Span, length: number): string {
    return this.text.slice(end, end + length);
  }

  lineOf(span: Span): Span {
    const head = this.before(span, LONGEST_LINE);
    const tail = this.after(span, LONGEST_LINE);
    const rest = tail.indexOf('\n');
    return {
      start: span.start - (head.length - 1 - head.lastIndexOf('\n')),
      end: span.end + (rest < 0 ? tail.length : rest),
    };
  }

  partAt({ start }: Span): Span & { part: Part } {
    return this.#parts[indexFrom(this.#parts, start + 1) - 1] as Span & { part: Part };
  }

  evidenceOf(span: Span): Evidence {
    const { part, start: offset } = this.partAt(span);
    const [start, end] = [span.start - offset, Math.min(span.end - offset, part.text.length)];
    return { part: part.name, start, end, text: part.text.slice(start, end) };
  }
}
