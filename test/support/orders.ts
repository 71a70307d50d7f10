import { Answer } from '../../shared/domain/answer.ts';
import { decide } from '../../shared/domain/decide.ts';
import { EXAMPLE_DESK } from '../../shared/domain/mail.ts';
import { COMPILED_PROMPT } from '../../shared/prompts/prompt.generated.ts';

/** A Monday. */
export const RECEIVED = '2027-01-04T08:12:00+01:00';
export const FROM = 'Ines Roth <ines@kieferwerk.example>';

export function aBody({
  top = 'please book our order 5521.',
  pickup = '12.01.2027',
  delivery = '',
  load = '8 pallets, 4200 kg',
} = {}) {
  return `Hello, ${top}

Pickup: Sägewerk Lohr, Mühlweg 3, 34117 Kassel
${pickup}

Delivery: Holzmarkt Süd, Ringstraße 27, 86150 Augsburg
${delivery}

${load}

Regards, Ines Roth
Kieferwerk GmbH, Am Hafen 6, 28217 Bremen`;
}

export const pickupRow = (day = '01-12', time = '') => [
  'pickup',
  'Pickup',
  'Sägewerk Lohr',
  'Mühlweg 3',
  '34117',
  'Kassel',
  'DE',
  day,
  time,
];
export const deliveryRow = (day = '', time = '') => [
  'delivery',
  'Delivery',
  'Holzmarkt Süd',
  'Ringstraße 27',
  '86150',
  'Augsburg',
  'DE',
  day,
  time,
];

export const anOrder = (order = {}) => ({
  ref: '5521',
  stops: [pickupRow(), deliveryRow()],
  goods: ['8 pallet, 4200 kg'],
  ...order,
});

/** The right answer to `aBody()`. */
export function anAnswer(order = {}, rest = {}) {
  return {
    summary: 'An order.',
    intent: 'new_order',
    locale: 'en-DE',
    customer: 'Kieferwerk GmbH',
    orders: [anOrder(order)],
    action: 'book',
    ...rest,
  };
}

export function aMail(body, rest = {}) {
  const from = rest.from ?? FROM;
  const parts = [
    { name: 'from', text: from },
    { name: 'body', text: body },
  ];
  return {
    receivedAt: RECEIVED,
    from,
    threadKeys: [],
    parts,
    pictures: [],
    unread: [],
    files: [],
    failedVerdicts: [],
    ...rest,
  };
}

/** The decision on an answer, with its first order and its reasons as "code path". */
export function checked(body, answer, { mail = {}, ...context } = {}) {
  const { fragments } = COMPILED_PROMPT;
  const decision = decide(Answer.parse(answer), {
    mail: aMail(body, mail),
    turns: [],
    desk: EXAMPLE_DESK,
    fragments,
    chosen: [],
    ...context,
  });
  const faults = decision.reasons.map(({ code, path = '' }) => `${code} ${path.replace('orders[0].', '')}`.trim());
  return { ...decision, order: decision.orders[0], faults };
}
