import * as z from 'zod/mini';
import { Order } from '../domain/order.ts';
import { Expected } from '../domain/scoring.ts';
import { BadInput } from './parse.ts';

interface Shape {
  type?: string;
  enum?: string[];
  properties?: Record<string, Shape>;
  items?: Shape;
}

const LABEL = z.toJSONSchema(z.extend(Expected, { orders: z.array(Order) })) as Shape;
const FORMATS: [RegExp, RegExp, string][] = [
  [/\.date(_to)?$/, /^\d{4}-\d\d-\d\d$/, 'YYYY-MM-DD'],
  [/\.time_(from|to)$/, /^\d\d:\d\d$/, 'HH:MM'],
];

function valueFor(path: string, shape: Shape, text: string): unknown {
  const refuse = (wanted: string): never => {
    throw new BadInput(`${path} takes ${wanted}, not "${text}".`);
  };
  if (shape.items?.enum)
    return text.split(',').flatMap((one) => (one ? valueFor(path, shape.items as Shape, one.trim()) : []));
  if (shape.enum) return shape.enum.includes(text) ? text : refuse(shape.enum.join(', '));
  if (shape.type === 'number') return /^-?\d+(\.\d+)?$/.test(text) ? Number(text) : refuse('a number such as 1250.5');
  if (shape.type === 'boolean') return ['true', 'false'].includes(text) ? text === 'true' : refuse('true or false');
  if (shape.type !== 'string') refuse('only null, or a value for each of its fields');
  const [, format, wanted = 'a value or null'] = FORMATS.find(([field]) => field.test(path)) ?? [];
  return (format ?? /\S/).test(text) ? text : refuse(wanted);
}

/** Applies `orders[0].stops[1].city=Lille` to a label. `null` says that the value must be absent, or drops an element. */
export function correct(label: Expected, correction: string): void {
  const [, path = '', text = ''] = /^([^=]+)=(.*)$/s.exec(correction) ?? [];
  const keys = path.split(/[.[\]]+/).filter(Boolean);
  if (keys.length === 0) throw new BadInput(`A correction is PATH=VALUE, such as orders[0].reference=88213.`);
  let [holder, shape] = [label as Record<string, unknown>, LABEL];
  for (const [depth, key] of keys.entries()) {
    const isElement = Array.isArray(holder) && Number(key) >= 0 && Number(key) <= holder.length;
    const inner = isElement ? shape.items : Object.entries(shape.properties ?? {}).find(([name]) => name === key)?.[1];
    if (!inner) throw new BadInput(`${path} is not a field of this result: there is no "${key}".`);
    shape = inner;
    if (depth < keys.length - 1) {
      holder[key] ??= shape.items ? [] : {};
      holder = holder[key] as Record<string, unknown>;
    } else if (text === 'null' && Array.isArray(holder)) holder.splice(Number(key), 1);
    else holder[key] = text === 'null' && depth > 0 ? null : valueFor(path, shape, text);
  }
  if (label.action !== 'hold' && path === 'action') label.reasons = [];
  if (label.action === 'no_order') label.orders = [];
}
