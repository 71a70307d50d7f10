import { says } from './cues.ts';
import { type Measured, symbolOf } from './goods.ts';
import type { Inquiry } from './inquiry.ts';
import type { Numeral } from './numerals.ts';
import { startingIn } from './source.ts';

/** How far a correction stands from what it corrects. */
const REACH = 40;

/** Without its comma, a "no" may stand for "number". */
const isDenial = (words: string): boolean => says(words, 'denial', 'last') || /, no $/i.test(words);

/** Whether the sender took a measure back: "10 pallets, sorry, 12" or "12 pallets, not 10". Call it last. */
export function isCorrected({ measure, amount, hit }: Measured, inquiry: Inquiry): boolean {
  const { source, numerals } = inquiry;
  const symbol = hit.unit ?? symbolOf(measure, amount);
  const isOfKind = ({ unit = symbol }: Numeral) => unit === symbol;
  const isUnusedRival = (rival: Numeral) =>
    !inquiry.useOf(rival) &&
    rival.value !== amount.value &&
    isOfKind(rival) &&
    Math.max(rival.value / amount.value, amount.value / rival.value) < 3;
  return inquiry
    .numeralsOf(amount.value, measure)
    .filter(isOfKind)
    .some((own) =>
      startingIn(numerals, own.start - REACH, own.end + REACH)
        .filter(isUnusedRival)
        .some((rival) =>
          rival.start > own.start
            ? says(source.slice({ start: own.end, end: rival.start }), 'correction', 'last')
            : isDenial(source.slice({ start: rival.end, end: own.start })),
        ),
    );
}
