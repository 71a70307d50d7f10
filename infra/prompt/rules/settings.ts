import { ancestorsOf, estimateTokens, isBase, kindOf } from '../../../shared/domain/fragments.ts';
import { foldCase } from '../../../shared/domain/mentions.ts';
import type { Fragment } from '../../../shared/domain/prompt.ts';
import { DEFAULT_KNOWLEDGE_TOKENS, effectiveSettings } from '../../../shared/domain/select.ts';
import { type Graph, settingsOf } from '../graph.ts';
import type { Flaw } from './rule.ts';

const pathOf = (name: string, language?: string): string[] =>
  language ? [...name.split('.'), language] : ['sets', name];

export function* conflictingSettings({ fragments, byId, canFireTogether }: Graph): Iterable<Flaw> {
  const earlier = new Map<string, { fragment: Fragment; value: string }[]>();
  for (const fragment of fragments) {
    const ancestors = ancestorsOf(fragment, byId);
    for (const { name, language, value } of settingsOf(fragment)) {
      const declares = (which: Fragment) => which.overrides?.includes(name) ?? false;
      const isAbove = (other: Fragment) => ancestors.includes(other) || (isBase(other) && !isBase(fragment));
      const isSettled = (other: Fragment) =>
        isAbove(other) ? declares(fragment) : declares(fragment) !== declares(other);
      const setters = earlier.get(`${name} ${language}`) ?? [];
      const rival = setters.find(
        (other) => other.value !== value && !isSettled(other.fragment) && canFireTogether(fragment, other.fragment),
      );
      setters.push({ fragment, value });
      earlier.set(`${name} ${language}`, setters);
      if (!rival) continue;
      yield {
        rule: isAbove(rival.fragment) ? 'undeclared-override' : 'conflicting-settings',
        at: [fragment, ...pathOf(name, language)],
        problem: `It sets ${name} to ${value}, and ${rival.fragment.id}, which can be sent with it, sets ${rival.value}.`,
        mend: isAbove(rival.fragment)
          ? `If that is meant, add "overrides: [${name}]".`
          : `Set one value, keep their triggers apart, or put "overrides: [${name}]" in just the one that wins.`,
      };
    }
  }
}

export function* idleOverrides({ fragments }: Graph): Iterable<Flaw> {
  for (const fragment of fragments) {
    for (const [i, name] of (fragment.overrides ?? []).entries()) {
      if (settingsOf(fragment).some((setting) => setting.name === name)) continue;
      yield {
        rule: 'idle-override',
        at: [fragment, 'overrides', i],
        problem: `It overrides ${name}, but gives it no value.`,
        mend: 'Set it, or remove it from overrides.',
      };
    }
  }
}

/** `must_collect` holds whether or not its fragment fired, so the wording must come from what it is sure of. */
export function* deadMustCollects({ fragments, byId }: Graph): Iterable<Flaw> {
  const base = fragments.filter(isBase);
  for (const fragment of fragments) {
    for (const [i, need] of (fragment.must_collect ?? []).entries()) {
      const sure = [fragment, ...ancestorsOf(fragment, byId), ...base];
      if (sure.some(({ ask }) => ask?.[need]?.en)) continue;
      yield {
        rule: 'dead-must-collect',
        at: [fragment, 'must_collect', i],
        problem: `There is no wording to ask for "${need}".`,
        mend: `Add ask.${need}.en here, in a parent or in base/. English serves where a language is missing.`,
      };
    }
    if (!fragment.must_collect || fragment.applies_to) continue;
    yield {
      rule: 'dead-must-collect',
      at: [fragment, 'must_collect'],
      problem: 'must_collect holds for no order, as applies_to is missing.',
      mend: 'Add applies_to, such as "applies_to: any".',
    };
  }
}

export function* forbiddenPhrases({ fragments }: Graph): Iterable<Flaw> {
  const phrases = [...new Set(fragments.flatMap(({ sets }) => sets?.forbidden_phrases ?? []))];
  const folded = phrases.map(foldCase);
  for (const fragment of fragments) {
    for (const { name, language, value } of settingsOf(fragment).filter((setting) => setting.language)) {
      const words = foldCase(value);
      const phrase = phrases[folded.findIndex((each) => words.includes(each))];
      if (!phrase) continue;
      yield {
        rule: 'forbidden-phrase',
        at: [fragment, ...pathOf(name, language)],
        problem: `This wording holds the forbidden phrase "${phrase}".`,
        mend: 'Say it in other words.',
      };
    }
  }
}

export function* oversizedKnowledge({ fragments }: Graph): Iterable<Flaw> {
  const usual = effectiveSettings(fragments.filter(isBase)).sets.knowledge_tokens ?? DEFAULT_KNOWLEDGE_TOKENS;
  const budget = Math.max(usual, ...fragments.map(({ sets }) => sets?.knowledge_tokens ?? 0));
  for (const fragment of fragments.filter((each) => kindOf(each) === 'knowledge' && each.triggers_when)) {
    const tokens = estimateTokens(fragment.text);
    if (tokens <= budget) continue;
    yield {
      rule: 'orphan',
      at: [fragment, 'text'],
      problem: `It can never be chosen: it has about ${tokens} tokens, and the budget for knowledge is ${budget}.`,
      mend: 'Shorten or split it, or raise sets.knowledge_tokens.',
    };
  }
}
