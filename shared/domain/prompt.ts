import type { OrderKind, Requirement } from './minimum.ts';

export const STAGES = ['first_contact', 'reply', 'forward', 'answer'] as const;
export type Stage = (typeof STAGES)[number];

/** A fragment fires when every key that it gives matches; within a key, any one value is enough. */
export interface Trigger {
  mentions?: string[];
  stage?: Stage[];
  language?: string[];
  sender_domain?: string[];
}

/** What a reply can ask about: a requirement that is not met, a value in doubt, or an attachment. */
export type Topic = Requirement | 'delivery_date' | 'go_ahead' | 'attachment';

/** A fragment as compiled, with the keys of its YAML. */
export interface Fragment {
  id: string;
  sha: string;
  parent?: string;
  triggers_when?: Trigger;
  requires?: string[];
  conflicts_with?: string[];
  /** The settings that it changes on purpose. */
  overrides?: string[];
  applies_to?: OrderKind;
  must_collect?: Requirement[];
  sets?: { max_questions?: number; forbidden_phrases?: string[]; knowledge_tokens?: number; prefix_tokens?: number };
  /** A reply's wording, by topic and then by language. */
  ask?: Partial<Record<Topic | 'opening' | 'closing', Record<string, string>>>;
  /** Notes on a customer: values found in this text count as found in the source. */
  source?: boolean;
  text?: string;
}

/** What `prompt build` writes. */
export interface CompiledPrompt {
  version: string;
  /** The hash that the lock file gives this version. */
  sha: string;
  fragments: readonly Fragment[];
}
