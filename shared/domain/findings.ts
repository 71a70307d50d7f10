import type { Answer, Subject } from './answer.ts';
import type { Mail } from './mail.ts';
import type { Order } from './order.ts';
import type { Topic } from './prompt.ts';
import type { Reason } from './result.ts';

const MOST_ORDERS = 100;

/** A reason, and what to ask the sender if that can clear it. */
export type Finding = Reason & { topic?: Topic };

const TOPICS: [RegExp, Topic][] = [
  [/^(goods|totals)/, 'size'],
  [/^temperature/, 'temperature'],
  [/^container/, 'container'],
  [/^price/, 'price'],
  [/^customer/, 'customer'],
];

/** What a path within an order is about. */
function topicAt(path: string, { stops }: Order): Topic | undefined {
  const [, index, field = ''] = /^stops\[(\d+)\]\.(\w+)/.exec(path) ?? [];
  if (!index) return TOPICS.find(([pattern]) => pattern.test(path))?.[1];
  const type = stops[Number(index)]?.type;
  if ((type !== 'pickup' && type !== 'delivery') || /^(time|reference)/.test(field)) return undefined;
  return field.startsWith('date') ? `${type}_date` : `${type}_place`;
}

export function withTopic(finding: Finding, orders: readonly Order[]): Finding {
  const [, index, path = ''] = /^orders\[(\d+)\]\.(.*)/.exec(finding.path ?? '') ?? [];
  const order = orders[Number(index)];
  return { topic: order && topicAt(path, order), ...finding };
}

/** Where in an order a doubt of the model's lies. */
function pathOf(subject: Subject, { stops }: Order): string | undefined {
  const [type, what] = subject.split('_');
  if (type !== 'pickup' && type !== 'delivery') {
    const paths: Partial<Record<Subject, string>> = {
      customer: 'customer.name',
      size: 'totals',
      temperature: 'temperature_c',
      container: 'container',
      price: 'price',
    };
    return paths[subject];
  }
  const ofType = stops.flatMap((stop, i) => (stop.type === type ? [{ stop, i }] : []));
  const open = ofType.find(({ stop }) => !(what === 'date' ? stop.date : stop.street && stop.city)) ?? ofType[0];
  return open ? `stops[${open.i}]${what === 'date' ? '.date' : ''}` : 'stops';
}

export function unreadOf({ unread }: Mail): Finding[] {
  return unread.map(({ name, why }) => ({
    code: 'unreadable_attachment',
    message: `${name} was not read: ${why}.`,
    topic: 'attachment',
  }));
}

export function verdictsOf({ failedVerdicts }: Mail): Reason[] {
  return failedVerdicts.map((verdict) => ({
    code: 'suspicious',
    message: `The mail failed its ${verdict === 'dmarc' ? 'DMARC' : verdict} check.`,
  }));
}

export function doubtsOf({ doubts = [] }: Answer, orders: readonly Order[]): Finding[] {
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

export function intentFindings(answer: Answer, orders: readonly Order[]): Finding[] {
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
export function withoutEchoes(findings: Finding[]): Finding[] {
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

export function reasonsOf(findings: readonly Finding[]): Reason[] {
  const reasons = findings.map(({ code, path, message }) => ({ code, ...(path && { path }), message }));
  return [...new Map(reasons.map((reason) => [JSON.stringify(reason), reason])).values()];
}
