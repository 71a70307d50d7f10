import { foldCase } from '../../../shared/domain/mentions.ts';
import type { View, ViewNode } from '../view.ts';

export type Scene = Pick<View, 'nodes' | 'edges'>;

export interface Focus {
  /** The fragments that the mail fires. */
  lit: Set<string>;
  picked?: ViewNode;
}

/** More nodes than this cannot be read at once, and are slow to lay out. */
const MOST_NODES = 120;
const FIRST_FRAGMENTS = 20;

function wordsIn(value: unknown): string {
  return typeof value === 'object'
    ? Object.values(value ?? {})
        .map(wordsIn)
        .join(' ')
    : String(value);
}

export function searcher(nodes: ViewNode[]): (query: string) => ViewNode[] {
  const texts = nodes.map(({ id, fragment }) => foldCase(wordsIn({ ...fragment, id, sha: '' })));
  return (query) => {
    const folded = foldCase(query).trim();
    return nodes.filter((_, i) => texts[i]?.includes(folded));
  };
}

/** All of a small graph. Of a large one, or when asked, the fragments in focus and what they point to. */
export function sceneOf({ nodes, edges }: Scene, { lit, picked }: Focus, onlyLit: boolean): Scene {
  let kept = nodes;
  if (nodes.length > MOST_NODES || (onlyLit && lit.size > 0)) {
    const wanted = new Set([...lit, ...(picked ? [picked.id, ...(picked.inherits ?? [])] : [])]);
    const focused = nodes.filter(({ id }) => wanted.has(id));
    const centre = new Set((focused.length > 0 ? focused : nodes.slice(0, FIRST_FRAGMENTS)).map(({ id }) => id));
    const around = new Set(edges.flatMap(({ from, to }) => (centre.has(from) ? to : [])));
    kept = nodes.filter(({ id }) => centre.has(id) || around.has(id)).slice(0, MOST_NODES);
  }
  const ids = new Set(kept.map(({ id }) => id));
  return { nodes: kept, edges: edges.filter(({ from, to }) => ids.has(from) && ids.has(to)) };
}
