import type { Facts } from './facts.ts';
import { ancestorsOf, broughtBy, estimateTokens, indexById, inSendingOrder, isBase, kindOf } from './fragments.ts';
import type { Fragment, Trigger } from './prompt.ts';

export interface Settings {
  sets: NonNullable<Fragment['sets']>;
  ask: NonNullable<Fragment['ask']>;
}

export const DEFAULT_KNOWLEDGE_TOKENS = 1000;

/** The `sets` and `ask` that hold for fragments sent together. A declared override wins, then a child, then the later. */
export function effectiveSettings(fragments: readonly Fragment[]): Settings {
  const byId = indexById(fragments);
  const depth = (fragment: Fragment) => ancestorsOf(fragment, byId).length + (isBase(fragment) ? 0 : fragments.length);
  const parentsFirst = fragments.filter(({ sets, ask }) => sets ?? ask).sort((a, b) => depth(a) - depth(b));
  const sets: Record<string, unknown> = {};
  const ask: Record<string, Record<string, string>> = {};
  for (const declared of [false, true]) {
    for (const fragment of parentsFirst) {
      const isDue = (setting: string) => (fragment.overrides ?? []).includes(setting) === declared;
      for (const [name, value] of Object.entries(fragment.sets ?? {})) {
        if (isDue(name)) sets[name] = value;
      }
      for (const [topic, wording] of Object.entries(fragment.ask ?? {})) {
        if (isDue(`ask.${topic}`)) ask[topic] = { ...ask[topic], ...wording };
      }
    }
  }
  return { sets, ask };
}

export function isWithinDomain(domain: string | undefined, outer: string): boolean {
  return domain !== undefined && (domain === outer || domain.endsWith(`.${outer}`));
}

export function matches({ stage, language, sender_domain, mentions }: Trigger, facts: Facts): boolean {
  return (
    (!stage || stage.includes(facts.stage)) &&
    (!language || language.includes(facts.language ?? '')) &&
    (!sender_domain || sender_domain.some((domain) => isWithinDomain(facts.senderDomain, domain))) &&
    (!mentions || mentions.some((mention) => facts.mentions.has(mention)))
  );
}

/** What is worked out once for each fragment, so that a message costs only a few look-ups. */
interface Entry {
  fragment: Fragment;
  position: number;
  isKnowledge: boolean;
  /** What it takes from the knowledge budget. */
  tokens: number;
  brings: Entry[];
}

function entriesOf(fragments: readonly Fragment[]): Entry[] {
  const entries = new Map<Fragment, Entry>();
  for (const fragment of inSendingOrder(fragments).filter((each) => !isBase(each))) {
    const isKnowledge = kindOf(fragment) === 'knowledge';
    const tokens = isKnowledge ? estimateTokens(fragment.text) : 0;
    entries.set(fragment, { fragment, position: entries.size, isKnowledge, tokens, brings: [] });
  }
  const byId = indexById(fragments);
  for (const entry of entries.values()) {
    entry.brings = broughtBy(entry.fragment, byId).flatMap((brought) => entries.get(brought) ?? []);
  }
  return [...entries.values()];
}

/** Notes on the sender come before all other knowledge, then what the message mentions most. */
function relevance({ fragment }: Entry, facts: Facts): number {
  const { sender_domain, mentions = [] } = fragment.triggers_when ?? {};
  return sender_domain ? Number.MAX_SAFE_INTEGER : mentions.filter((mention) => facts.mentions.has(mention)).length;
}

function addKnowledge(chosen: Set<Entry>, candidates: Entry[], budget: number): void {
  let left = budget;
  for (const entry of chosen) left -= entry.tokens;
  for (const { brings } of candidates) {
    const cost = brings.reduce((sum, entry) => sum + (chosen.has(entry) ? 0 : entry.tokens), 0);
    if (cost > Math.max(left, 0)) continue;
    left -= cost;
    for (const entry of brings) chosen.add(entry);
  }
}

/** Chooses the fragments that follow the cache point, in the order in which they are sent. */
export function selector(fragments: readonly Fragment[]): (facts: Facts) => Fragment[] {
  const entries = entriesOf(fragments);
  const base = fragments.filter(isBase);
  const budgetUnder = (others: Fragment[]) =>
    effectiveSettings([...base, ...others]).sets.knowledge_tokens ?? DEFAULT_KNOWLEDGE_TOKENS;
  const baseBudget = budgetUnder([]);

  const unconditional: Entry[] = [];
  const byMention = new Map<string, Entry[]>();
  for (const entry of entries) {
    const trigger = entry.fragment.triggers_when;
    if (trigger && !trigger.mentions) unconditional.push(entry);
    for (const mention of trigger?.mentions ?? []) byMention.set(mention, [...(byMention.get(mention) ?? []), entry]);
  }

  return (facts) => {
    const chosen = new Set<Entry>();
    const knowledge: Entry[] = [];
    const consider = (entry: Entry) => {
      if (!matches(entry.fragment.triggers_when ?? {}, facts)) return;
      if (entry.isKnowledge) knowledge.push(entry);
      else for (const brought of entry.brings) chosen.add(brought);
    };
    unconditional.forEach(consider);
    for (const mention of facts.mentions) byMention.get(mention)?.forEach(consider);

    const sent = () => [...chosen].sort((a, b) => a.position - b.position).map((entry) => entry.fragment);
    if (knowledge.length === 0) return sent();
    const changesBudget = [...chosen].some((entry) => entry.fragment.sets?.knowledge_tokens !== undefined);
    knowledge.sort((a, b) => relevance(b, facts) - relevance(a, facts) || a.position - b.position);
    addKnowledge(chosen, knowledge, changesBudget ? budgetUnder(sent()) : baseBudget);
    return sent();
  };
}
