import type { Answer } from './answer.ts';
import { dayOf } from './calendar.ts';
import { checkCustomer } from './check-customer.ts';
import { checkStops } from './check-stops.ts';
import { checkReferences, checkValues } from './check-values.ts';
import { orderOf } from './convert.ts';
import type { Directory } from './directory.ts';
import { flaggedIn } from './flagged.ts';
import { isBase } from './fragments.ts';
import { Inquiry } from './inquiry.ts';
import { addressIn, type Desk, type Mail, type Part, type Turn } from './mail.ts';
import { isChange } from './memory.ts';
import { type OrderKind, REQUIREMENTS } from './minimum.ts';
import type { Order } from './order.ts';
import { unexplained, unreadGoods, unreadOrders, unreadStops } from './overlooked.ts';
import type { Fragment } from './prompt.ts';
import { type Finding, pathOf, replyTo, topicAt } from './reply.ts';
import type { Decision, Evidence, Reason } from './result.ts';
import { faultsOf } from './rules.ts';
import { effectiveSettings } from './select.ts';
import { Source } from './source.ts';
import { given, MEASURES, type Stated, statedOf } from './stated.ts';

export interface Context {
  /** With the transcripts of its pictures among its parts. */
  mail: Mail;
  turns: readonly Turn[];
  desk: Desk;
  /** The whole prompt: `must_collect` holds whether or not a fragment's text was sent. */
  fragments: readonly Fragment[];
  chosen: readonly Fragment[];
  directory?: Directory;
}

export const MOST_ORDERS = 100;
/** Whatever a prompt's fragments say. */
const MINIMUM: Record<OrderKind, (keyof typeof REQUIREMENTS)[]> = {
  any: ['customer', 'pickup_place', 'delivery_place', 'pickup_date', 'size'],
  reefer: ['temperature'],
  container: ['container'],
  dangerous_goods: [],
};

function partsOf({ mail, turns, chosen }: Context): Part[] {
  const earlier = turns
    .toReversed()
    .flatMap(({ parts, receivedAt }) => parts.map((part) => ({ writtenAt: receivedAt, ...part })));
  const notes = chosen.flatMap(({ id, source, text }) => (source && text ? { name: id, text } : []));
  return [...mail.parts, ...earlier, ...notes, { name: 'files', text: mail.files.join('\n') }];
}

function kindsOf({ needsTemperature, equipment, hazards }: Stated): OrderKind[] {
  const kinds = {
    any: true,
    reefer: needsTemperature,
    container: equipment === 'container',
    dangerous_goods: hazards.length > 0,
  };
  return (Object.keys(kinds) as OrderKind[]).filter((kind) => kinds[kind]);
}

const ofKinds = (fragments: readonly Fragment[], kinds: readonly OrderKind[]): Fragment[] =>
  fragments.filter(({ applies_to }) => applies_to && kinds.includes(applies_to));

function gapsOf(order: Order, stated: Stated, { fragments, chosen }: Context): Finding[] {
  const kinds = kindsOf(stated);
  const asked = [...ofKinds(fragments, kinds), ...chosen.filter(({ applies_to }) => !applies_to)];
  const required = new Set([
    ...kinds.flatMap((kind) => MINIMUM[kind]),
    ...asked.flatMap(({ must_collect = [] }) => must_collect),
  ]);
  return [...required].flatMap((topic) =>
    REQUIREMENTS[topic](order).map(
      ([path, what]): Finding => ({ code: 'missing_field', path, message: `It lacks ${what}.`, topic }),
    ),
  );
}

function unreadOf({ unread }: Mail): Finding[] {
  return unread.map(({ name, why }) => ({
    code: 'unreadable_attachment',
    message: `${name} was not read: ${why}.`,
    topic: 'attachment',
  }));
}

function verdictsOf({ failedVerdicts }: Mail): Reason[] {
  return failedVerdicts.map((verdict) => ({
    code: 'suspicious',
    message: `The mail failed its ${verdict === 'dmarc' ? 'DMARC' : verdict} check.`,
  }));
}

function doubtsOf({ doubts = [] }: Answer, orders: readonly Order[]): Finding[] {
  return doubts.map(([code, subject, message]) => {
    const path = orders.length === 1 && orders[0] ? pathOf(subject, orders[0]) : undefined;
    const topic = code === 'unreadable_attachment' ? 'attachment' : subject === 'other' ? undefined : subject;
    return {
      code,
      ...(path && { path: `orders[0].${path}` }),
      message: message || `The model doubts the ${subject}.`,
      topic,
    };
  });
}

/** A sum, a product or the end of a week points to what it was worked out from. */
function withComputed(evidence: Record<string, Evidence>, order: Order, stated: Stated, path: string): void {
  const derive = (target: string, inputs: string[]) => {
    const known = inputs.filter((input) => evidence[input]);
    const first = evidence[known[0] ?? ''];
    if (first) evidence[target] = { ...first, inputs: known };
  };
  const lines = stated.goods.map((_, i) => `${path}.goods[${i}]`);
  for (const [i, line] of lines.entries()) {
    if (stated.goods[i]?.weight_kg?.each) derive(`${line}.weight_kg`, [`${line}.weight_kg`, `${line}.quantity`]);
  }
  for (const measure of MEASURES) {
    if (order.totals?.[measure] && !stated.total[measure])
      derive(
        `${path}.totals.${measure}`,
        lines.map((line) => `${line}.${measure}`),
      );
  }
  for (const [i, stop] of order.stops.entries()) {
    if (stop.date_to && !stated.stops[i]?.date_to) derive(`${path}.stops[${i}].date_to`, [`${path}.stops[${i}].date`]);
  }
}

function orderFindings(order: Order, stated: Stated, answer: Answer, context: Context): Finding[] {
  const message = 'Dangerous goods always need a person.';
  const hazards: Finding[] =
    stated.hazards.length > 0 ? [{ code: 'dangerous_goods', path: 'dangerous_goods', message }] : [];
  if (answer.intent !== 'new_order') return hazards;
  const faults = faultsOf(order, stated, dayOf(context.mail.receivedAt));
  return [
    ...faults.map((fault) => ({ ...fault, topic: topicAt(fault.path ?? '', order) })),
    ...gapsOf(order, stated, context),
    ...hazards,
  ];
}

function intentFindings(answer: Answer, orders: readonly Order[]): Finding[] {
  const { intent, summary } = answer;
  if (intent === 'amendment' || intent === 'cancellation') {
    const references = [...new Set(orders.flatMap(({ reference }) => reference ?? []))].join(', ');
    return [
      {
        code: intent,
        message: `${intent === 'amendment' ? 'Changes' : 'Cancels'} ${references ? `order ${references}` : 'an order'}. ${summary}`,
      },
    ];
  }
  const message = 'It asks for a transport, but gives no details.';
  const topics = ['pickup_place', 'delivery_place', 'pickup_date'] as const;
  if (intent === 'new_order' && orders.length === 0)
    return topics.map((topic) => ({ code: 'missing_field', path: 'orders', message, topic }));
  return orders.length > MOST_ORDERS
    ? [{ code: 'implausible', message: `It passes the limit of ${MOST_ORDERS} orders in one message.` }]
    : [];
}

/** A value that was taken out, or is disputed, is not also reported as missing. */
function withoutEchoes(findings: Finding[]): Finding[] {
  const isEcho = ({ code, path = '', topic }: Finding) =>
    code === 'missing_field' &&
    findings.some(
      (other) =>
        other.code !== 'missing_field' &&
        other.topic === topic &&
        (other.code === 'not_in_source' || other.code === 'conflict') &&
        (other.path ?? path).split('.')[0] === path.split('.')[0],
    );
  return findings.filter((finding) => !isEcho(finding));
}

function reasonsOf(findings: readonly Finding[]): Reason[] {
  const reasons = findings.map(({ code, path, message }) => ({ code, ...(path && { path }), message }));
  return [...new Map(reasons.map((reason) => [JSON.stringify(reason), reason])).values()];
}

function isNoOrder({ action, intent, doubts = [] }: Answer, mail: Mail): boolean {
  const isInDoubt = doubts.some(([code]) => code === 'suspicious' || code === 'unreadable_attachment');
  return (
    action === 'no_order' && intent !== 'new_order' && !isChange({ intent }) && !isInDoubt && mail.unread.length === 0
  );
}

/** Checks an answer against its message. It may turn `book` or `no_order` into `hold`, and nothing into `book`. */
export function decide(answer: Answer, context: Context): Decision {
  const { mail, turns, desk, fragments, chosen } = context;
  const { intent, summary } = answer;
  if (isNoOrder(answer, mail)) return { action: 'no_order', intent, summary, reasons: [], orders: [], evidence: {} };

  const today = dayOf(mail.receivedAt);
  const stated = (answer.orders ?? []).map(statedOf);
  const overlooked = intent === 'new_order' ? unexplained(flaggedIn(mail, turns), stated, answer.unused ?? []) : [];
  const inquiry = new Inquiry(new Source(partsOf(context)), answer, today);
  const customer = checkCustomer(answer, context, inquiry);
  for (const [i, order] of stated.entries()) checkReferences(order, `orders[${i}]`, inquiry);
  const stretches = checkStops(stated, answer.customer ?? '', inquiry);
  const lines = checkValues(stated, inquiry);
  if (intent === 'new_order' && inquiry.reasons.length === 0)
    overlooked.push(
      ...unreadGoods(lines, inquiry),
      ...unreadStops(stretches, inquiry),
      ...unreadOrders(stated, inquiry),
    );

  const orders = stated.map((order) => orderOf(order, customer, today));
  const own = orders.flatMap((order, i) => {
    withComputed(inquiry.evidence, order, stated[i] as Stated, `orders[${i}]`);
    return orderFindings(order, stated[i] as Stated, answer, context).map((one) => ({
      ...one,
      path: `orders[${i}].${one.path}`,
    }));
  });
  const searched = inquiry.reasons.map((reason): Finding => {
    const [, index, path = ''] = /^orders\[(\d+)\]\.(.*)/.exec(reason.path ?? '') ?? [];
    const order = orders[Number(index)];
    return { ...reason, topic: path === 'customer.name' ? 'customer' : order && topicAt(path, order) };
  });
  const findings = withoutEchoes([
    ...intentFindings(answer, orders),
    ...verdictsOf(mail),
    ...unreadOf(mail),
    ...doubtsOf(answer, orders),
    ...searched,
    ...own,
    ...overlooked,
  ]);
  const isFirm = answer.action === 'book' && intent === 'new_order';
  if (findings.length === 0 && !isFirm)
    findings.push({ code: 'ambiguous', message: `The model did not take it for a firm order. ${summary}` });

  // What the model misread is for the dispatcher to look up, not for the sender to repeat.
  const askable = findings.filter(({ code }) => code !== 'not_in_source');
  const settings = () =>
    effectiveSettings([
      ...new Set([...fragments.filter(isBase), ...ofKinds(fragments, stated.flatMap(kindsOf)), ...chosen]),
    ]);
  const reply =
    askable.length > 0 && !isChange(answer) ? replyTo(askable, answer.locale, settings(), desk.name) : undefined;
  const action = findings.length > 0 ? 'hold' : 'book';
  return {
    action,
    intent,
    summary,
    reasons: reasonsOf(findings),
    orders,
    evidence: inquiry.evidence,
    ...(reply && { reply }),
  };
}

/** The hold for a message that the model gave no answer to. */
export function undecided(mail: Mail, failure?: Reason): Decision {
  const reasons = reasonsOf([...(failure ? [failure] : []), ...verdictsOf(mail), ...unreadOf(mail)]);
  return { action: 'hold', intent: 'other', reasons, orders: [], evidence: {} };
}

/** The answer as the model gave it, converted and not checked. The benchmark scores it to show what the checks add. */
export function modelsOwn(answer: Answer, mail: Mail): Decision {
  const { action, intent, summary } = answer;
  const customer = { name: given(answer.customer), email: addressIn(answer.email ?? mail.from) };
  const stated = action === 'no_order' ? [] : (answer.orders ?? []).map(statedOf);
  const orders = stated.map((order) => orderOf(order, customer, dayOf(mail.receivedAt)));
  return { action, intent, summary, reasons: reasonsOf(doubtsOf(answer, orders)), orders, evidence: {} };
}
