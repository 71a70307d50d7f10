import type { Answer } from '../answer.ts';
import { dayOf } from '../calendar.ts';
import { orderOf } from '../convert.ts';
import type { Directory } from '../directory.ts';
import type { Desk, Mail, Part, Turn } from '../mail.ts';
import type { Order } from '../order.ts';
import type { Fragment } from '../prompt.ts';
import type { Evidence, Reason } from '../result.ts';
import type { Stated } from '../stated.ts';
import { addComputed } from './computed.ts';
import { checkCustomer } from './customer.ts';
import { Inquiry } from './inquiry.ts';
import { leftOut } from './left-out.ts';
import { Source } from './source.ts';
import { stampsIn } from './stamps.ts';
import { checkStops } from './stops.ts';
import { checkReferences, checkValues } from './values.ts';

export interface Context {
  /** With the transcripts of its pictures among its parts. */
  mail: Mail;
  turns: readonly Turn[];
  desk: Desk;
  /** The whole prompt, and the fragments that followed the cache point. */
  fragments: readonly Fragment[];
  chosen: readonly Fragment[];
  directory?: Directory;
}

/** Every text that can support a value, the newest first. */
export function sourcesOf({ mail, turns, chosen }: Pick<Context, 'mail' | 'turns' | 'chosen'>): Part[] {
  const earlier = turns
    .toReversed()
    .flatMap(({ parts, receivedAt }) => parts.map((part) => ({ writtenAt: receivedAt, ...part })));
  const notes = chosen.flatMap(({ id, source, text }) => (source && text ? { name: id, text } : []));
  const files = mail.files.length > 0 ? [{ name: 'files', text: mail.files.join('\n') }] : [];
  return [...mail.parts, ...earlier, ...notes, ...files];
}

/** Looks for every stated value in the message. One that is not there is taken out of `stated`, and gives a reason. */
export function verify(
  answer: Answer,
  stated: readonly Stated[],
  context: Context,
): { orders: Order[]; evidence: Record<string, Evidence>; reasons: Reason[] } {
  const today = dayOf(context.mail.receivedAt);
  const inquiry = new Inquiry(new Source(sourcesOf(context)), answer, today);
  const { evidence, reasons } = inquiry;
  for (const stamp of stampsIn(inquiry.source)) inquiry.take(stamp, 'name');
  const customer = checkCustomer(answer, context, inquiry);
  for (const [i, order] of stated.entries()) checkReferences(order, `orders[${i}]`, inquiry);
  const stretches = checkStops(stated, answer.customer ?? '', inquiry);
  const lines = checkValues(stated, inquiry);
  if (answer.intent === 'new_order' && reasons.length === 0)
    reasons.push(...leftOut(stated, stretches, lines, inquiry));
  const orders = stated.map((one, i) => {
    const order = orderOf(one, customer, today);
    addComputed(evidence, order, one, `orders[${i}]`);
    return order;
  });
  return { orders, evidence, reasons };
}
