import { traitsOf } from '../../../shared/aws/models.ts';
import { estimateTokens, isBase, kindOf } from '../../../shared/domain/fragments.ts';
import { effectiveSettings } from '../../../shared/domain/select.ts';
import type { Prompt } from '../../../shared/pipeline/prompt.ts';
import type { Graph } from '../graph.ts';
import type { Flaw, Rule } from './rule.ts';

const PLACEHOLDER = /\{\{[^{}\n]*\}\}|\$\{[^{}\n]*\}|\{[a-z_]+\}|<%.{0,80}?%>|%\(\w+\)s/i;
const FIXED_TODAY = /\b(today|today's date|the current date|the date today)( is|:) [^\n]{0,20}\d+/i;

export function* variablePrefix({ fragments, byId }: Graph): Iterable<Flaw> {
  const rule = 'variable-prefix';
  for (const fragment of fragments.filter(isBase)) {
    if (fragment.triggers_when) {
      const problem = 'A base fragment is cached and sent with every message, so it can have no trigger.';
      yield { rule, at: [fragment, 'triggers_when'], problem, mend: 'Remove it, or move the file to sops/.' };
    }
    const links = [['parent', fragment.parent], ...(fragment.requires ?? []).map((id) => ['requires', id])];
    for (const [key = '', id = ''] of links) {
      if (!byId.has(id) || kindOf({ id }) === 'base') continue;
      const problem = `The cached prefix cannot depend on ${id}, which is chosen for each message.`;
      yield { rule, at: [fragment, key], problem, mend: 'Move that fragment to base/, or this one out of it.' };
    }
    const variable = PLACEHOLDER.exec(fragment.text ?? '') ?? FIXED_TODAY.exec(fragment.text ?? '');
    if (variable) {
      const problem = `"${variable[0]}" would vary, but the cached prefix is the same bytes for every message.`;
      const mend = "Remove it: the desk's name and the date are sent after the cache point.";
      yield { rule, at: [fragment, 'text'], problem, mend };
    }
  }
}

export function prefixTokens({ tool, system }: Prompt): number {
  return estimateTokens(tool.name + tool.description + JSON.stringify(tool.schema) + system);
}

export const prefixSize: Rule = function* ({ fragments }, { prompt, modelId }) {
  const base = fragments.filter(isBase);
  const tokens = prefixTokens(prompt);
  const { cacheMinimum, cacheTtls } = traitsOf(modelId);
  if (cacheTtls.length > 0 && tokens < cacheMinimum) {
    yield {
      rule: 'prefix-too-short',
      at: [base[0], 'text'],
      problem: `The prefix has about ${tokens} tokens, and ${modelId} caches none under ${cacheMinimum}.`,
      mend: 'Move rules that most messages need into base/, or choose a model with a lower minimum.',
    };
  }
  const budget = effectiveSettings(base).sets.prefix_tokens;
  if (budget !== undefined && tokens > budget) {
    yield {
      rule: 'prefix-too-long',
      at: [base.findLast(({ sets }) => sets?.prefix_tokens === budget), 'sets', 'prefix_tokens'],
      problem: `The prefix has about ${tokens} tokens, and its budget is ${budget}.`,
      mend: 'Move rules that few messages need into sops/ or knowledge/, or raise the budget.',
    };
  }
};
