import * as z from 'zod/mini';
import { EQUIPMENT, PACKAGE_TYPES, STOP_TYPES } from './order.ts';
import { ACTIONS, INTENTS } from './result.ts';

// The tool's input. Output tokens are most of the cost and the latency, so a stop is a row and a measure is a
// short phrase, each held to a pattern. A model writes top-down: a property can depend only on those above it.

const NUMBER = '\\d+(\\.\\d+)?';
const WEEKDAY = '(mon|tue|wed|thu|fri|sat|sun)';
const DATE = '(\\d{4}-)?\\d\\d-\\d\\d';
const DAY = `((${WEEKDAY} )?${DATE}|(${WEEKDAY} )?(${WEEKDAY}|\\+\\d+|prev\\+\\d+|W\\+?\\d+) \\([^()]+\\)( @${DATE})?)`;
const CLOCK = '\\d\\d?(:\\d\\d)?';
const UNIT = `(${PACKAGE_TYPES.join('|')}|places|ldm|(kg|t|lb|ton)( each)?)`;
const MEASURE = `(${NUMBER} ${UNIT}|${NUMBER}x${NUMBER}(x${NUMBER})? (mm|cm|m|in|ft)|(un)?stackable|(from|to) \\d+)`;
const DEGREES = `[-+]?${NUMBER}`;

const text = (description: string) => z.string().check(z.describe(description));
const phrase = (pattern: string, description: string) => text(description).check(z.regex(new RegExp(`^${pattern}$`)));
const list = <T extends z.ZodMiniType>(item: T, description: string) =>
  z.optional(z.array(item).check(z.describe(description)));

const StopRow = z.tuple([
  z.enum(STOP_TYPES),
  phrase('.+', 'anchor'),
  text('company'),
  text('street'),
  text('postcode'),
  text('city'),
  phrase('([A-Z]{2}(-[A-Z]{2,4})?)?', 'country'),
  z.optional(phrase(`(${DAY}?(\\.\\.${DAY})?)`, 'day')),
  z.optional(phrase(`((open )?(${CLOCK})?(-(${CLOCK})?)?)`, 'time')),
  z.optional(text('stop reference')),
]);

const AnswerOrder = z.strictObject({
  ref: z.optional(z.string()),
  stops: z.array(StopRow),
  goods: z.optional(z.array(phrase(`(${MEASURE}(, ${MEASURE})*)?(: .+)?`, 'measures: description'))),
  total: z.optional(phrase(`${NUMBER} ${UNIT}(, ${NUMBER} ${UNIT})*`, 'Stated totals of several goods lines')),
  equipment: z.optional(z.enum(EQUIPMENT)),
  temperature: z.optional(phrase(`(\\?|off|(${DEGREES}|(${DEGREES})?\\.\\.(${DEGREES})?) [CF])`, 'Set point or range')),
  hazards: list(
    z.tuple([phrase('(\\d{4})?', 'UN number'), text('class'), phrase('I{0,3}', 'packing group')]),
    'Dangerous goods',
  ),
  container: z.optional(z.tuple([phrase('(\\d\\d[A-Z]{2})?', 'type'), text('number'), text('booking')])),
  pallet_exchange: z.optional(z.boolean()),
  tail_lift: z.optional(z.boolean()),
  price: z.optional(phrase(`${NUMBER}(\\+${NUMBER})*( [A-Z]{3})?`, 'Agreed freight')),
  notes: z.optional(z.string()),
  further: z.optional(text('The words that call this a further load under a reference used before')),
});

const DOUBTS = [
  'missing_field',
  'conflict',
  'ambiguous',
  'implausible',
  'unreadable_attachment',
  'suspicious',
] as const;
const SUBJECTS = [
  'customer',
  'pickup_place',
  'delivery_place',
  'pickup_date',
  'delivery_date',
  'size',
  'temperature',
  'container',
  'price',
  'go_ahead',
  'other',
] as const;

export const Answer = z.strictObject({
  summary: text('What the sender wants, in two to four English words, and then what is unclear, if anything is'),
  intent: z.enum(INTENTS),
  locale: z.optional(phrase('[a-z]{2,3}(-[A-Z]{2})?', "The order's language and its writer's country")),
  customer: z.optional(z.string()),
  email: z.optional(text("The customer's address, only if the desk forwarded the mail")),
  orders: list(AnswerOrder, 'One for each truck'),
  spelled: list(z.tuple([text('words as written'), text('in digits')]), 'Values that are not written in digits'),
  unused: list(z.string(), 'Flagged values that do not apply to the load'),
  doubts: list(z.tuple([z.enum(DOUBTS), z.enum(SUBJECTS), text('why, with both readings')]), 'Why a person must look'),
  action: z.enum(ACTIONS),
});

/** The input of the tool that gives a scan its second reading. */
export const Transcript = z.strictObject({
  texts: z.array(z.string()).check(z.describe('The whole text of each attachment, in the order given')),
});

export type Answer = z.infer<typeof Answer>;
export type AnswerOrder = z.infer<typeof AnswerOrder>;
export type StopRow = z.infer<typeof StopRow>;
export type Subject = (typeof SUBJECTS)[number];
