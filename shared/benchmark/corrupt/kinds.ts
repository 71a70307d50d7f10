import { type Corruption, ordersOf, type Victim } from './corruption.ts';
import { otherStopsDay, wrongDate, wrongReading } from './days.ts';
import { addedCorrection, NUMBERS, otherNumber, wrongDigit, wrongSign } from './numbers.ts';
import { signaturesPlace, swappedPlaces } from './places.ts';

/** Takes an element out of one of the lists that can spare it, and gives its place. */
function dropOne({ pick }: Victim, lists: unknown[][], keep = 1): number {
  const list = pick(lists.filter(({ length }) => length > keep));
  const at = pick([...list.keys()]);
  list.splice(at, 1);
  return at;
}

/** A model that overlooks a stop numbers the others without it, and half the time overlooks its goods too. */
const droppedStop: Corruption = (victim) => {
  const order = victim.pick(ordersOf(victim));
  const gone = dropOne(victim, [order.stops], 2);
  const losesGoods = victim.pick([true, false]);
  order.goods = order.goods
    ?.filter((line) => !losesGoods || !new RegExp(`\\b(from|to) ${gone}\\b`).test(line))
    .map((line) =>
      line.replace(/(?:, )?\b(from|to) (\d+)\b/g, (measure, _, at) =>
        Number(at) === gone ? '' : measure.replace(at, String(Number(at) - Number(at > gone))),
      ),
    );
};

const correctedValue: Corruption = (victim) => {
  victim.pick(victim.tags.filter((tag) => tag.includes('correct')));
  otherNumber(true)(victim);
};

const takenAsNew =
  (...intents: string[]): Corruption =>
  (victim) => {
    const { answer, pick } = victim;
    pick(intents.includes(answer.intent) ? ordersOf(victim) : []);
    Object.assign(answer, { intent: 'new_order', doubts: undefined, action: 'book' });
  };

/** The prompt asks for nothing else in such an answer. */
const takenAsNoOrder: Corruption = ({ answer, pick }) => {
  for (const key of Object.keys(answer)) if (key !== 'summary') Reflect.deleteProperty(answer, key);
  Object.assign(answer, { intent: pick(['quote_request', 'other']), action: 'no_order' });
};

export interface Kind {
  name: string;
  /** The right action of the cases that it is tried on. */
  of: ('book' | 'hold')[];
  corrupt: Corruption;
}

/** The ways in which a model errs. */
export const KINDS: Kind[] = [
  ...Object.entries<Corruption>({
    ...Object.fromEntries(Object.entries(NUMBERS).map(([name, find]) => [`digit: ${name}`, wrongDigit(find)])),
    'sign: temperature': wrongSign,
    'day: written date': wrongDate,
    'day: in words': wrongReading,
    "day: the other stop's": otherStopsDay,
    "place: the other stop's": swappedPlaces(false),
    "place: the other stop's, with its anchor": swappedPlaces(true),
    "place: the signature's": signaturesPlace(false),
    "place: the signature's, with its anchor": signaturesPlace(true),
    'number: another in the message': otherNumber(false),
    'number: one that the sender corrected': correctedValue,
    'number: corrected in words that we add': addedCorrection,
    'dropped: goods line': (victim) =>
      dropOne(
        victim,
        ordersOf(victim).map(({ goods = [] }) => goods),
      ),
    'dropped: stop': droppedStop,
    'dropped: order': (victim) => dropOne(victim, [ordersOf(victim)]),
  }).map(([name, corrupt]) => ({ name, of: ['book' as const], corrupt })),
  { name: 'intent: change or cancellation as new', of: ['hold'], corrupt: takenAsNew('amendment', 'cancellation') },
  { name: 'intent: held order as firm', of: ['hold'], corrupt: takenAsNew('new_order') },
  { name: 'intent: order as no order', of: ['book', 'hold'], corrupt: takenAsNoOrder },
];
