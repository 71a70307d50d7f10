import { DEFAULT_MODEL_ID } from '../../shared/aws/models.ts';
import type { Prompt } from '../../shared/pipeline/prompt.ts';
import type { Finding } from './finding.ts';
import { graphOf } from './graph.ts';
import type { Sources } from './load.ts';
import { conflicts, cycles, missingFragments, orphans } from './rules/links.ts';
import { prefixSize, variablePrefix } from './rules/prefix.ts';
import type { Flaw, Rule } from './rules/rule.ts';
import {
  conflictingSettings,
  deadMustCollects,
  forbiddenPhrases,
  idleOverrides,
  oversizedKnowledge,
} from './rules/settings.ts';
import { missingStages, overlappingStages } from './rules/stages.ts';

export interface LintOptions {
  /** The model whose cache minimum the prefix must reach. */
  modelId?: string;
}

const RULES: Rule[] = [
  missingFragments,
  cycles,
  orphans,
  oversizedKnowledge,
  conflictingSettings,
  idleOverrides,
  conflicts,
  overlappingStages,
  missingStages,
  deadMustCollects,
  forbiddenPhrases,
  variablePrefix,
  prefixSize,
];

export function locate({ at, severity, ...flaw }: Flaw, { fragments, origins }: Sources): Finding {
  const [fragment = fragments[0], ...path] = at;
  const origin = origins.get(fragment?.id ?? '');
  const place = { file: origin?.file ?? '', line: origin?.lineOf(path) ?? 1 };
  return { severity: severity ?? 'error', id: fragment?.id, ...place, ...flaw };
}

export function lint(sources: Sources, prompt: Prompt, { modelId = DEFAULT_MODEL_ID }: LintOptions = {}): Finding[] {
  // A file that did not load would bring false findings about those that lean on it.
  if (sources.findings.length > 0) return sources.findings;
  const graph = graphOf(sources.fragments);
  return RULES.flatMap((rule) => [...rule(graph, { prompt, modelId })]).map((flaw) => locate(flaw, sources));
}
