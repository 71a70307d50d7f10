import { fold } from '../fold.ts';
import { gapBetween, leastBy, overlaps, type Source, type Span, startingIn } from './source.ts';
import type { Spelled } from './spelled.ts';

/** How far a line break or another column may part the pieces of one value. */
const REACH = 200;

/** A house number that stands apart from its street is a whole number, not a bit of a date or a time. */
export function isLoneNumber(source: Source, span: Span): boolean {
  return !/\d[.,:/-]$/.test(source.before(span, 2)) && !/^[.,:/-]\d/.test(source.after(span, 2));
}

/** Languages with cases change a name's last letter. */
function piecesFor(source: Source, words: string[]): Span[] {
  const text = words.join(' ');
  const exact = source.find(text);
  return exact.length > 0 || !/\p{L}{6}$/u.test(text) ? exact : source.find(text.slice(0, -1));
}

/** A value that the page has wrapped, reordered or interleaved: its longest runs of words, all close together. */
function inPieces(source: Source, value: string): Span[] {
  const words = value.split(/[\s,;]+|(?<=\p{L}-)/u).filter((word) => fold(word));
  const runs: { text: string; hits: Span[] }[] = [];
  for (let start = 0, end = words.length; start < words.length; end--) {
    if (end === start) return [];
    const hits = piecesFor(source, words.slice(start, end));
    if (hits.length === 0) continue;
    runs.push({ text: fold(words.slice(start, end).join('')), hits });
    [start, end] = [end, words.length + 1];
  }
  const [main, ...others] = runs.sort((a, b) => b.text.length - a.text.length);
  const found = (main?.hits ?? []).flatMap((first) => {
    const spans = [first];
    for (const { text, hits } of others) {
      // A street that has a number of its own takes none from another line.
      const isWrapped = (hit: Span) =>
        /[\n\t]>? *$| {3}$/.test(source.before(hit, 4)) &&
        !/\d $/.test(source.before(first, 2)) &&
        !/^,? \d{1,3}\b/.test(source.after(first, 6));
      const isAtEdge = (hit: Span) => gapBetween(hit, first) <= 3 || isWrapped(hit);
      const fits = (hit: Span) =>
        !spans.some((span) => overlaps(span, hit)) &&
        (/\D\D/.test(text) || (isLoneNumber(source, hit) && isAtEdge(hit)));
      const near = startingIn(hits, first.start - REACH, first.end + REACH).filter(fits);
      const nearest = leastBy(near, (hit) => gapBetween(hit, first));
      if (!nearest) return [];
      spans.push(nearest);
    }
    const whole = {
      start: Math.min(...spans.map(({ start }) => start)),
      end: Math.max(...spans.map(({ end }) => end)),
    };
    return { span: source.slice(whole).includes('\n') ? first : whole, width: whole.end - whole.start };
  });
  const least = Math.min(...found.map(({ width }) => width));
  return found.filter(({ width }) => width <= least * 2).map(({ span }) => span);
}

/** Where a name, an address or a reference stands, in whatever spelling the sender used. */
export function findPhrase(source: Source, value: string, spelled: Spelled, whole = false): Span[] {
  const exact = source.find(value);
  if (exact.length > 0 || value.length > 300) return exact;
  for (const [words, digits] of spelled) {
    const hits =
      fold(digits) && value.includes(digits) && !/\d/.test(words)
        ? source.find(value.replace(digits, () => words))
        : [];
    if (hits.length > 0) return hits;
  }
  return whole ? [] : inPieces(source, value);
}
