import type { Subject } from './answer.ts';
import type { Order } from './order.ts';
import type { Topic } from './prompt.ts';
import type { Reason } from './result.ts';
import type { Settings } from './select.ts';

/** A reason, and what to ask the sender if that can clear it. */
export type Finding = Reason & { topic?: Topic };

const TOPICS: [RegExp, Topic][] = [
  [/^(goods|totals)/, 'size'],
  [/^temperature/, 'temperature'],
  [/^container/, 'container'],
  [/^price/, 'price'],
];

/** What a path within an order is about. */
export function topicAt(path: string, { stops }: Order): Topic | undefined {
  const [, index, field = ''] = /^stops\[(\d+)\]\.(\w+)/.exec(path) ?? [];
  if (!index) return TOPICS.find(([pattern]) => pattern.test(path))?.[1];
  const type = stops[Number(index)]?.type;
  if ((type !== 'pickup' && type !== 'delivery') || /^(time|reference)/.test(field)) return undefined;
  return field.startsWith('date') ? `${type}_date` : `${type}_place`;
}

/** Where in an order a doubt of the model's lies. */
export function pathOf(subject: Subject, { stops }: Order): string | undefined {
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

/** A draft that asks what is missing or in doubt. Every word of it is the prompt's own: none is the model's or the sender's. */
export function replyTo(
  findings: readonly Finding[],
  locale: string | undefined,
  { ask, sets }: Settings,
  deskName: string,
): string | undefined {
  if (findings.some(({ code }) => code === 'suspicious')) return undefined;
  const topics = [...new Set(findings.flatMap(({ topic }) => (topic && ask[topic] ? topic : [])))].slice(
    0,
    sets.max_questions,
  );
  if (topics.length === 0) return undefined;
  const wanted = locale?.split('-')[0] ?? 'en';
  const language = [...topics, 'opening' as const].every((topic) => ask[topic]?.[wanted]) ? wanted : 'en';
  const questions = topics.map((topic) => `- ${ask[topic]?.[language]}`).join('\n');
  const closing = [ask.closing?.[language], deskName].filter(Boolean).join('\n');
  return [ask.opening?.[language], questions, closing].filter(Boolean).join('\n\n');
}
