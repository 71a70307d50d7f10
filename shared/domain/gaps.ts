import type { Finding } from './findings.ts';
import { type OrderKind, REQUIREMENTS, type Requirement } from './minimum.ts';
import type { Order } from './order.ts';
import type { Fragment } from './prompt.ts';
import type { Stated } from './stated.ts';

/** Whatever a prompt's fragments say. */
const MINIMUM: Record<OrderKind, Requirement[]> = {
  any: ['customer', 'pickup_place', 'delivery_place', 'pickup_date', 'size'],
  reefer: ['temperature'],
  container: ['container'],
  dangerous_goods: [],
};

export function kindsOf({ needsTemperature, equipment, hazards }: Stated): OrderKind[] {
  const kinds = {
    any: true,
    reefer: needsTemperature,
    container: equipment === 'container',
    dangerous_goods: hazards.length > 0,
  };
  return (Object.keys(kinds) as OrderKind[]).filter((kind) => kinds[kind]);
}

export const ofKinds = (fragments: readonly Fragment[], kinds: readonly OrderKind[]): Fragment[] =>
  fragments.filter(({ applies_to }) => applies_to && kinds.includes(applies_to));

/** `must_collect` holds for every order of its kind, whether or not the fragment's text was among the `chosen`. */
export function gapsOf(
  order: Order,
  stated: Stated,
  fragments: readonly Fragment[],
  chosen: readonly Fragment[],
): Finding[] {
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
