import { ancestorsOf, isBase } from '../../../shared/domain/fragments.ts';
import { suggest } from '../finding.ts';
import type { Graph } from '../graph.ts';
import type { Flaw } from './rule.ts';

const KEYS = { EXTENDS: 'parent', REQUIRES: 'requires', CONFLICTS_WITH: 'conflicts_with' };

export function* missingFragments({ nodes, edges, byId }: Graph): Iterable<Flaw> {
  const known = new Set(nodes.map(({ id }) => id));
  for (const { type, from, to } of edges.filter((edge) => !known.has(edge.to))) {
    const key = KEYS[type as keyof typeof KEYS];
    const others = [...byId.keys()].filter((id) => id !== from);
    yield {
      rule: type === 'EXTENDS' ? 'missing-parent' : 'missing-fragment',
      at: [byId.get(from), key],
      problem: `${key} names "${to}", and there is no such fragment.`,
      mend: others.length > 0 ? suggest(to, others) : 'Add it.',
    };
  }
}

export function* cycles({ fragments, byId }: Graph): Iterable<Flaw> {
  for (const fragment of fragments) {
    const line = ancestorsOf(fragment, byId);
    if (!line.includes(fragment) || line.some(({ id }) => id < fragment.id)) continue;
    yield {
      rule: 'cycle',
      at: [fragment, 'parent'],
      problem: `It extends itself: ${[fragment, ...line].map(({ id }) => id).join(' → ')}.`,
      mend: 'Remove or change the parent of one of them.',
    };
  }
}

export function* orphans({ fragments, waysTo }: Graph): Iterable<Flaw> {
  for (const fragment of fragments.filter((each) => waysTo(each).length === 0)) {
    yield {
      rule: 'orphan',
      at: [fragment, 'id'],
      problem: 'It can never fire: it has no trigger, and nothing that fires extends or requires it.',
      mend: 'Give it triggers_when, or delete it.',
    };
  }
}

export function* conflicts({ edges, byId, canFireTogether }: Graph): Iterable<Flaw> {
  for (const edge of edges.filter(({ type }) => type === 'CONFLICTS_WITH')) {
    const [fragment, other] = [byId.get(edge.from), byId.get(edge.to)];
    if (!fragment || !other || !canFireTogether(fragment, other)) continue;
    yield {
      rule: 'conflict',
      at: [fragment, 'conflicts_with'],
      problem: `It conflicts with ${other.id}, and one message can fire both.`,
      mend: isBase(other)
        ? 'A base fragment is always sent: reword one of the two, so that they agree.'
        : 'Keep their triggers apart by stage, language or sender_domain; mentions cannot do that.',
    };
  }
}
