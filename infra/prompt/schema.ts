import * as z from 'zod/mini';
import { KINDS } from '../../shared/domain/fragments.ts';
import { ORDER_KINDS, REQUIREMENTS, type Requirement } from '../../shared/domain/minimum.ts';
import { STAGES } from '../../shared/domain/prompt.ts';

const NEEDS = Object.keys(REQUIREMENTS) as Requirement[];
const TOPICS = [...NEEDS, 'delivery_date', 'go_ahead', 'attachment', 'opening', 'closing'] as const;

const key = <T extends z.ZodMiniType>(type: T, description: string) => z.optional(type).check(z.describe(description));
const list = <T extends z.ZodMiniType>(item: T, description: string) =>
  key(z.array(item).check(z.minLength(1, 'must not be empty')), description);
const count = (description: string) => key(z.int().check(z.nonnegative('must be 0 or more')), description);
const matching = (pattern: RegExp, example: string) => z.string().check(z.regex(pattern, `must look like ${example}`));

const Id = matching(new RegExp(`^(${KINDS.join('|')})/[\\w.-]+$`), '"sops/reefer"');
const Language = matching(/^[a-z]{2}$/, '"de"');
const Words = z.string().check(z.trim(), z.minLength(1, 'must not be empty'));

const Sets = z.strictObject({
  max_questions: count('The most questions that one reply asks'),
  forbidden_phrases: key(z.array(Words), 'What a reply never says'),
  knowledge_tokens: count('The budget for knowledge fragments in one message'),
  prefix_tokens: count('The budget for the cached prefix'),
});

const Trigger = z.strictObject({
  mentions: list(Words, 'Words, or beginnings of words, in any letter case. Up to three letters: whole words only'),
  stage: list(z.enum(STAGES), 'Where the message stands in its conversation'),
  language: list(Language, "The message's language"),
  sender_domain: list(matching(/^[a-z0-9-]+(\.[a-z0-9-]+)+$/, '"nordholz.example"'), 'The domain of the From address'),
});

const Ask = z.strictObject(Object.fromEntries(TOPICS.map((topic) => [topic, z.optional(z.record(Language, Words))])));

/** One YAML file. The loader checks against it, and editors get it as a JSON Schema. */
export const FragmentFile = z.strictObject({
  id: Id.check(z.describe("The file's folder and name")),
  parent: key(Id, 'The fragment that this one extends, and that is sent before it'),
  triggers_when: key(Trigger, 'Every key must match; within a key, one value is enough. {} fires always'),
  requires: list(Id, 'Fragments that are sent whenever this one is'),
  conflicts_with: list(Id, 'Fragments that must never be sent with this one'),
  overrides: list(
    z.enum([...Object.keys(Sets.shape), ...TOPICS.map((topic) => `ask.${topic}`)]),
    'The settings that this fragment changes on purpose',
  ),
  applies_to: key(z.enum(ORDER_KINDS), 'The orders that must_collect holds for, whether or not the fragment fired'),
  must_collect: list(z.enum(NEEDS), 'What such an order needs before it is booked'),
  sets: key(Sets, 'Settings that code reads'),
  ask: key(Ask, "A reply's wording, by topic and then by language"),
  source: key(z.boolean(), 'Values in this text count as found in the message. For notes on a customer'),
  text: key(Words, 'What the model is told'),
});

export function fragmentJsonSchema(): object {
  return { title: 'A prompt fragment', ...z.toJSONSchema(FragmentFile, { target: 'draft-7' }) };
}

/** The keys that the map at this path may have. */
export function keysAt([name]: readonly PropertyKey[]): string[] {
  const maps: Record<PropertyKey, z.ZodMiniObject> = { sets: Sets, triggers_when: Trigger, ask: Ask };
  return Object.keys((maps[name ?? ''] ?? FragmentFile).shape);
}
