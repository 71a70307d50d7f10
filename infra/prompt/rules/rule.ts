import type { Fragment } from '../../../shared/domain/prompt.ts';
import type { Prompt } from '../../../shared/pipeline/prompt.ts';
import type { Finding } from '../finding.ts';
import type { Graph } from '../graph.ts';
import type { KeyPath } from '../load.ts';

/** A finding whose file and line are yet to be looked up. */
export interface Flaw extends Pick<Finding, 'rule' | 'problem' | 'mend'> {
  at: [fragment: Fragment | undefined, ...path: KeyPath];
  severity?: 'warning';
}

export type Rule = (graph: Graph, context: { prompt: Prompt; modelId: string }) => Iterable<Flaw>;
