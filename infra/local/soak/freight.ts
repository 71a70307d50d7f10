import type { AnswerOrder, StopRow } from '../../../shared/domain/answer.ts';
import { addDays, dayOf } from '../../../shared/domain/calendar.ts';
import type { Dice } from './dice.ts';

const TOWNS = [
  ['34117', 'Kassel'],
  ['86150', 'Augsburg'],
  ['22113', 'Hamburg'],
  ['04109', 'Leipzig'],
  ['50667', 'Köln'],
  ['90402', 'Nürnberg'],
  ['28217', 'Bremen'],
  ['99084', 'Erfurt'],
  ['68159', 'Mannheim'],
  ['18055', 'Rostock'],
  ['44135', 'Dortmund'],
  ['94032', 'Passau'],
] as const;

/** One truck's order, as its sender means it. */
export interface Freight {
  reference: string;
  from: (typeof TOWNS)[number];
  to: (typeof TOWNS)[number];
  day: string;
  pallets: number;
  kg: number;
}

/** What a mail leaves out. */
export type Without = 'reference' | 'day';

/** Towns and days are few, so that unrelated orders compete for the same claims. */
export function freightOf(number: number, dice: Dice): Freight {
  const from = dice.pick(TOWNS);
  return {
    reference: String(500_000 + number),
    from,
    to: dice.pick(TOWNS.filter((town) => town !== from)),
    day: addDays(dayOf(new Date().toISOString()), 3 + dice.below(40)),
    pallets: 4 + dice.below(28),
    kg: 2000 + dice.below(18_000),
  };
}

export const writtenDay = ({ day }: Freight): string => day.split('-').reverse().join('.');

export function written(freight: Freight, without?: Without): string {
  return `Please book our order${without === 'reference' ? '' : ` ${freight.reference}`}.

Pickup: Werk Nord, Mühlweg 3, ${freight.from.join(' ')}
${without === 'day' ? 'The day will follow.' : writtenDay(freight)}

Delivery: Lager Süd, Ringstraße 27, ${freight.to.join(' ')}

${freight.pallets} pallets, ${freight.kg} kg`;
}

/** What a model that makes no mistake reads in `written`. */
export function answered({ reference, from, to, day, pallets, kg }: Freight, without?: Without): AnswerOrder {
  const stops: StopRow[] = [
    ['pickup', 'Pickup', 'Werk Nord', 'Mühlweg 3', ...from, 'DE', without === 'day' ? '' : day],
    ['delivery', 'Delivery', 'Lager Süd', 'Ringstraße 27', ...to, 'DE'],
  ];
  return { ...(without !== 'reference' && { ref: reference }), stops, goods: [`${pallets} pallet, ${kg} kg`] };
}
