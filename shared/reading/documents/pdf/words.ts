import { normalizeUnicode } from 'unpdf/pdfjs';
import { groups, type Span } from './geometry.ts';
import type { Glyph } from './pen.ts';
import { heightOf, type Shape, widthOf } from './shapes.ts';

/** In ems. A narrower gap is kerning. */
const SPACE = 0.17;

interface Word extends Span {
  /** A space was printed before it, and not only left free. */
  spaced: boolean;
}

const gapOf = (last: Span | Glyph, next: Span | Glyph): number =>
  Math.abs(next.baseline - last.baseline) > last.size * 0.2 ? Infinity : (next.left - last.right) / last.size;

function isRaisedAfter(word: Word, glyph: Glyph): boolean {
  const [rise, gap] = [(word.baseline - glyph.baseline) / word.size, (glyph.left - word.right) / word.size];
  return glyph.size < word.size * 0.9 && rise > 0 && rise < 0.6 && Math.abs(gap) < SPACE;
}

function printedWords(glyphs: Glyph[]): Word[] {
  const words: Word[] = [];
  let [spaced, raised] = [false, false];
  for (const glyph of glyphs) {
    const { text, left, right, baseline, size, order } = glyph;
    const last = words.at(-1);
    if (!text.trim()) {
      spaced = true;
      continue;
    }
    const gap = last ? gapOf(last, glyph) : Infinity;
    if (last && gap > -0.3 && gap < (spaced ? 0.08 : SPACE)) Object.assign(last, { text: last.text + text, right });
    else if (last && isRaisedAfter(last, glyph)) {
      // "8³⁰" is not 830.
      const apart = /^\d/.test(text) && /\d$/.test(last.text) && !raised;
      Object.assign(last, { text: last.text + (apart ? ' ' : '') + text, right });
    } else words.push({ text, left, right, baseline, size, order, spaced });
    raised = baseline !== words.at(-1)?.baseline;
    spaced = false;
  }
  return words;
}

function merged(run: Word[], between: string): Word {
  return { ...(run[0] as Word), right: (run.at(-1) as Word).right, text: run.map((word) => word.text).join(between) };
}

/** Runs of neighbours that all pass `test` and stand equally far apart, give or take `slack` ems. */
function evenRuns(words: Word[], widest: number, slack: number, test: (word: Word) => boolean): Word[][] {
  return groups(words, (word, last, [first, second]) => {
    const gap = gapOf(last, word);
    const uneven = first && second && Math.abs(gap - gapOf(first, second)) > slack;
    return !(gap > 0 && gap < widest && test(word) && test(last)) || !!uneven || (word.rule ?? 0) > last.right;
  });
}

/** `S P E D I T I O N`, where kerning may have kept two letters together. Not `1 2 3`, nor `L x W x H`. */
function withoutLetterSpacing(words: Word[]): Word[] {
  let spacedLine: number | undefined;
  return evenRuns(words, 0.85, 0.16, (word) => word.text.length <= 2).flatMap((run) => {
    const { baseline } = run[0] as Word;
    const singles = run.filter((word) => word.text.length === 1).length;
    const typed = run.slice(1).some((word) => word.spaced);
    const isWord = typed ? singles > 3 && run.every((word) => /^(?:[^\P{L}x]|:)$/u.test(word.text)) : singles > 2;
    // Figures on their own may as well be the cells of a narrow table.
    const hasLetters = run.filter((word) => /\p{L}/u.test(word.text)).length > 1 || baseline === spacedLine;
    if (!isWord || !hasLetters || singles <= run.length * 0.6) return run;
    spacedLine = baseline;
    return merged(run, '');
  });
}

/** The spaces of a justified line can be as wide as a gutter, but they are all the same. */
function withoutJustifying(words: Word[]): Word[] {
  return evenRuns(words, 4, 0.02, () => true).flatMap((run) =>
    run.length > 2 && run.filter((word) => /^\p{Ll}/u.test(word.text)).length > 1 ? merged(run, ' ') : run,
  );
}

/** The upright line of a table that stands just before a word. */
function ruleBefore({ left, baseline, size }: Span, near: (y: number) => Shape[]): number | undefined {
  const y = baseline - size * 0.3;
  const isUpright = (shape: Shape): boolean =>
    (shape.kind === 'stroke' || widthOf(shape) < 2) && heightOf(shape) > size && shape.top < y && shape.bottom > y;
  return near(y).findLast((shape) => shape.left > left - size && shape.left < left + 0.5 && isUpright(shape))?.left;
}

/** Typewritten tables have frames of `|` and `+---+`. */
function withoutFrames(words: Word[]): Word[] {
  const isBar = ({ text }: Word): boolean => /^[|│║]$/.test(text);
  const bars = new Map<number, number>();
  for (const { left } of words.filter(isBar)) bars.set(Math.round(left), (bars.get(Math.round(left)) ?? 0) + 1);
  return words.filter((word) =>
    isBar(word) ? bars.get(Math.round(word.left)) === 1 : !/^[-+=\u2500-\u256c]{12,}$/.test(word.text),
  );
}

export function wordsOf(glyphs: Glyph[], near: (y: number) => Shape[]): Span[] {
  const words = withoutFrames(printedWords(glyphs)).map((word) => ({ ...word, rule: ruleBefore(word, near) }));
  return withoutJustifying(withoutLetterSpacing(words)).map((word) => ({ ...word, text: normalizeUnicode(word.text) }));
}
