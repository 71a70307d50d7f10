import { toCardinal as ar } from 'n2words/ar-SA';
import { toCardinal as cs } from 'n2words/cs-CZ';
import { toCardinal as de } from 'n2words/de-DE';
import { toCardinal as en } from 'n2words/en-US';
import { toCardinal as es } from 'n2words/es-ES';
import { toCardinal as fr } from 'n2words/fr-FR';
import { toCardinal as it } from 'n2words/it-IT';
import { toCardinal as ja } from 'n2words/ja-JP';
import { toCardinal as nl } from 'n2words/nl-NL';
import { toCardinal as pl } from 'n2words/pl-PL';
import { toCardinal as pt } from 'n2words/pt-PT';
import { toCardinal as ro } from 'n2words/ro-RO';
import { toCardinal as ru } from 'n2words/ru-RU';
import { toCardinal as sv } from 'n2words/sv-SE';
import { toCardinal as tr } from 'n2words/tr-TR';
import { toCardinal as uk } from 'n2words/uk-UA';
import { toCardinal as zh } from 'n2words/zh-Hans-CN';
import { fold, wordsOf } from '../fold.ts';

const SPELLERS: Record<string, (value: number) => string> = {
  ...{ ar, cs, de, en, es, fr, it, ja, nl, pl, pt, ro, ru, sv, tr, uk },
  zh: (value) => zh(value, { formal: false }),
};
const SPOKEN: Record<string, Record<string, number>> = { en: { oh: 0 }, de: { zwo: 2 }, zh: { 两: 2, 十: 10 } };
const UNSPACED = ['ja', 'zh'];
const LONGEST_WORD = 30;

const lexicons = new Map<string, Map<string, number>>();

/** The words from which a language builds its numbers, folded. */
function lexiconOf(language: string): Map<string, number> {
  const known = lexicons.get(language);
  if (known) return known;
  const spell = (value: number) => fold(SPELLERS[language]?.(value) ?? '');
  const values = Array.from({ length: 110 }, (_, i) => (i < 100 ? i : (i - 99) * 100));
  // "Thousand" is what is left of "five thousand".
  const scales = [100, 1000].flatMap((scale) =>
    [2, 5].flatMap((count): [string, number][] => {
      const [whole, head] = [spell(count * scale), spell(count)];
      return whole.startsWith(head) ? [[whole.slice(head.length), scale]] : [];
    }),
  );
  const words = values.map((value): [string, number] => [spell(value), value]);
  const lexicon = new Map([...scales, ...words, ...Object.entries(SPOKEN[language] ?? {})]);
  lexicons.set(language, lexicon);
  return lexicon;
}

/** The numbers that some words name, in their order, and whether the words say nothing else. */
export function cardinalsIn(text: string, language: string): { numbers: number[]; isAll: boolean } {
  const lexicon = lexiconOf(language);
  const words = UNSPACED.includes(language) ? [...fold(text)] : wordsOf(text);
  const letters = words.join('');
  let length = 0;
  const ends = words.map((word) => {
    length += word.length;
    return length;
  });

  /** The longest first, and on to the end of a word: "vierund" is no number, nor is the "ten" in "tents". */
  function runFrom(start: number): { numbers: number[]; end: number } | undefined {
    for (let end = Math.min(start + LONGEST_WORD, letters.length); end > start; end--) {
      const value = lexicon.get(letters.slice(start, end));
      const rest = value !== undefined && (ends.includes(end) ? { numbers: [], end } : runFrom(end));
      if (rest) return { numbers: [value, ...rest.numbers], end: rest.end };
    }
    return undefined;
  }

  const found = { numbers: [] as number[], isAll: true };
  for (let start = 0; start < letters.length; ) {
    const run = runFrom(start);
    found.numbers.push(...(run?.numbers ?? []));
    found.isAll &&= Boolean(run);
    start = run?.end ?? (ends.find((end) => end > start) as number);
  }
  return found;
}
