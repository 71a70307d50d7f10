import type { Evidence, Reason } from '../result.ts';
import type { Numeral } from './numerals.ts';
import { numeralsIn } from './numerals.ts';
import { MOST_HITS, type Source, type Span } from './source.ts';
import { credible, type Spelled } from './spelled.ts';

/** What a piece of text has been taken for. A house number cannot also be a count of pallets. */
export const USES = [
  'name',
  'date',
  'time',
  'quantity',
  'weight_kg',
  'ldm',
  'pallet_places',
  'dimensions',
  'temperature',
  'price',
] as const;
export type Use = (typeof USES)[number];

/** The search for one answer's values: what has been found where, and what has not. */
export class Inquiry {
  readonly evidence: Record<string, Evidence> = {};
  readonly spans = new Map<string, Span>();
  readonly reasons: Reason[] = [];
  readonly source: Source;
  readonly spelled: Spelled;
  /** The writer's language, then English. */
  readonly languages: string[];
  readonly country?: string;
  /** The day received. */
  readonly today: string;
  readonly #uses: Uint8Array;
  #numerals?: Numeral[];
  #byValue?: Map<number, Numeral[]>;

  constructor(source: Source, answer: { locale?: string; spelled?: Spelled }, today: string) {
    const [language = 'en', country] = answer.locale?.split('-') ?? [];
    this.source = source;
    this.spelled = credible(answer.spelled ?? [], language);
    this.languages = [...new Set([language, 'en'])];
    this.country = country;
    this.today = today;
    this.#uses = new Uint8Array(source.text.length);
  }

  get numerals(): Numeral[] {
    this.#numerals ??= numeralsIn(this.source, this.spelled);
    return this.#numerals;
  }

  /** Where a number stands and has not been taken for something else. */
  numeralsOf(value: number, use: Use): Numeral[] {
    if (!this.#byValue) {
      this.#byValue = new Map();
      for (const numeral of this.numerals) {
        if (!this.#byValue.get(numeral.value)?.push(numeral)) this.#byValue.set(numeral.value, [numeral]);
      }
    }
    return (this.#byValue.get(value) ?? [])
      .slice(0, MOST_HITS)
      .filter((numeral) => numeral.isSpelled || this.isFreeFor(numeral, use));
  }

  useOf({ start }: Span): Use | undefined {
    return USES[(this.#uses[start] ?? 0) - 1];
  }

  isFreeFor(span: Span, use: Use): boolean {
    return (this.useOf(span) ?? use) === use;
  }

  take({ start, end }: Span, use: Use): void {
    this.#uses.fill(USES.indexOf(use) + 1, start, end);
  }

  /** Notes a value's evidence, or that it has none. Gives whether it may stay. */
  record(path: string, value: string | number, span: Span | undefined, use: Use, where = 'in the message'): boolean {
    if (!span) {
      delete this.evidence[path];
      this.reasons.push({
        code: 'not_in_source',
        path,
        message: `The model read "${value}", which does not stand ${where}.`,
      });
      return false;
    }
    this.take(span, use);
    this.spans.set(path, span);
    this.evidence[path] = this.source.evidenceOf(span);
    return true;
  }
}
