import { broughtBy, type FragmentsById, indexById, isBase, type Kind, kindOf } from '../../shared/domain/fragments.ts';
import type { Fragment, Trigger } from '../../shared/domain/prompt.ts';
import { isWithinDomain } from '../../shared/domain/select.ts';

export const EDGE_TYPES = ['EXTENDS', 'OVERRIDES', 'TRIGGERS_WHEN', 'REQUIRES', 'CONFLICTS_WITH'] as const;

export interface GraphNode {
  id: string;
  kind: Kind | 'trigger' | 'requirement';
  fragment?: Fragment;
}

export interface Edge {
  type: (typeof EDGE_TYPES)[number];
  from: string;
  to: string;
}

export interface Graph {
  fragments: readonly Fragment[];
  byId: FragmentsById;
  nodes: GraphNode[];
  /** Those of a faulty prompt may point to no node. */
  edges: Edge[];
  /** The triggers that get a fragment sent: its own, and those of the fragments that bring it. */
  waysTo(fragment: Fragment): Trigger[];
  canFireTogether(a: Fragment, b: Fragment): boolean;
}

/** Every value that a fragment sets, under the name that `overrides` uses. Wording has a value for each language. */
export function settingsOf({ sets = {}, ask = {} }: Fragment): { name: string; language?: string; value: string }[] {
  return [
    ...Object.entries(sets).map(([name, value]) => ({ name, value: JSON.stringify(value) })),
    ...Object.entries(ask).flatMap(([topic, wording]) =>
      Object.entries(wording).map(([language, words]) => ({ name: `ask.${topic}`, language, value: `"${words}"` })),
    ),
  ];
}

function share<T>(a: T[] | undefined, b: T[] | undefined, same = (x: T, y: T) => x === y): boolean {
  return !a || !b || a.some((x) => b.some((y) => same(x, y)));
}

/** Mentions never keep two triggers apart: one message can hold any words. */
export function canBothMatch(a: Trigger, b: Trigger): boolean {
  return (
    share(a.stage, b.stage) &&
    share(a.language, b.language) &&
    share(a.sender_domain, b.sender_domain, (x, y) => isWithinDomain(x, y) || isWithinDomain(y, x))
  );
}

export function triggerNodeIds({ mentions, ...facts }: Trigger): string[] {
  return [
    ...(mentions ? [`mentions: ${mentions.join(', ')}`] : []),
    ...Object.entries(facts).flatMap(([fact, values]) => values.map((value) => `${fact}: ${value}`)),
  ];
}

function waysOf(fragments: readonly Fragment[], byId: FragmentsById): Map<Fragment, Trigger[]> {
  const ways = new Map(fragments.map((fragment): [Fragment, Trigger[]] => [fragment, isBase(fragment) ? [{}] : []]));
  for (const fragment of fragments) {
    if (!fragment.triggers_when) continue;
    for (const brought of broughtBy(fragment, byId)) {
      if (!isBase(brought)) ways.get(brought)?.push(fragment.triggers_when);
    }
  }
  return ways;
}

export function graphOf(fragments: readonly Fragment[]): Graph {
  const byId = indexById(fragments);
  const ways = waysOf(fragments, byId);
  const waysTo = (fragment: Fragment) => ways.get(fragment) ?? [];
  const canFireTogether = (a: Fragment, b: Fragment) => share(waysTo(a), waysTo(b), canBothMatch);
  const setNames = new Map(fragments.map((fragment) => [fragment, new Set(settingsOf(fragment).map((s) => s.name))]));
  const overriddenBy = (fragment: Fragment, name: string) =>
    fragments.filter(
      (other) =>
        other !== fragment &&
        setNames.get(other)?.has(name) &&
        (!other.overrides?.includes(name) || broughtBy(fragment, byId).includes(other)) &&
        canFireTogether(fragment, other),
    );

  const nodes = new Map<string, GraphNode>(fragments.map((f) => [f.id, { id: f.id, kind: kindOf(f), fragment: f }]));
  const edges: Edge[] = [];
  for (const fragment of fragments) {
    const link = (type: Edge['type'], targets: string[] = [], kind?: GraphNode['kind']) => {
      for (const to of new Set(targets)) {
        edges.push({ type, from: fragment.id, to });
        if (kind) nodes.set(to, { id: to, kind });
      }
    };
    const overridden = fragment.overrides?.flatMap((name) => overriddenBy(fragment, name).map(({ id }) => id));
    const needs = fragment.must_collect?.map((name) => `needs: ${name}`);
    link('EXTENDS', fragment.parent ? [fragment.parent] : []);
    link('OVERRIDES', overridden);
    link('TRIGGERS_WHEN', triggerNodeIds(fragment.triggers_when ?? {}), 'trigger');
    link('REQUIRES', fragment.requires);
    link('REQUIRES', needs, 'requirement');
    link('CONFLICTS_WITH', fragment.conflicts_with);
  }
  return { fragments, byId, nodes: [...nodes.values()], edges, waysTo, canFireTogether };
}
