import { ancestorsOf, estimateTokens, isBase } from '../../shared/domain/fragments.ts';
import type { Finding } from './finding.ts';
import { type Edge, type GraphNode, graphOf } from './graph.ts';
import { triggerInWords } from './plain-words.ts';
import type { Review } from './review.ts';
import { prefixTokens } from './rules/prefix.ts';

export interface ViewNode extends Omit<GraphNode, 'kind'> {
  /** A `missing` fragment is named somewhere, but has no file that loads. */
  kind: GraphNode['kind'] | 'missing';
  file?: string;
  tokens?: number;
  cached?: boolean;
  trigger?: string;
  /** Nearest first. */
  inherits?: string[];
}

/** What prompt-graph.json holds, and its page shows. */
export interface View {
  version: string;
  sha: string;
  prefix_tokens: number;
  nodes: ViewNode[];
  edges: Edge[];
  findings: Finding[];
}

export function viewOf({ sources, prompt, findings }: Review): View {
  const { nodes, edges, byId } = graphOf(sources.fragments);
  const described = ({ id, kind, fragment }: GraphNode): ViewNode => ({
    id,
    kind,
    ...(fragment && {
      file: sources.origins.get(id)?.file,
      tokens: estimateTokens(fragment.text),
      cached: isBase(fragment),
      trigger: triggerInWords(fragment),
      inherits: ancestorsOf(fragment, byId).map((ancestor) => ancestor.id),
      fragment,
    }),
  });
  const missing = new Set([...edges.map(({ to }) => to), ...findings.flatMap(({ id }) => id ?? [])]);
  for (const { id } of nodes) missing.delete(id);
  return {
    version: prompt.version,
    sha: prompt.sha,
    prefix_tokens: prefixTokens(prompt),
    nodes: [...nodes.map(described), ...[...missing].map((id): ViewNode => ({ id, kind: 'missing' }))],
    edges,
    findings,
  };
}
