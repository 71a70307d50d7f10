import { stringify } from 'yaml';
import { STAGES } from '../../../shared/domain/prompt.ts';

const RULE = 'Record what the sender wrote about this kind of load, and leave out what is not stated. ';

/** A word that starts no other such word. */
export const keyword = (n: number): string =>
  `cargo${n
    .toString(26)
    .padStart(3, '0')
    .replace(/\d/g, (digit) => 'qrstuvwxyz'[Number(digit)] ?? '')}`;

/**
 * The YAML of a prompt of this many fragments that lints clean: one base and the stages, then procedures in a tree
 * (four children each; every tenth overrides a setting) and knowledge by turns, each with four mentions of its own.
 */
export function generatedFragments(count: number): Map<string, string> {
  const base = { id: 'base/desk', sets: { max_questions: 1, knowledge_tokens: 400 }, text: RULE.repeat(100) };
  const stages = STAGES.map((stage) => ({ id: `stages/${stage}`, triggers_when: { stage: [stage] }, text: RULE }));
  const others = Array.from({ length: count - 1 - stages.length }, (_, i) => {
    const n = Math.floor(i / 2);
    const own = { triggers_when: { mentions: [0, 1, 2, 3].map((k) => keyword(i * 4 + k)) }, text: RULE.repeat(3) };
    if (i % 2 === 1) return { id: `knowledge/note-${n}`, parent: base.id, ...own };
    const override = n % 10 === 9 && { overrides: ['max_questions'], sets: { max_questions: 2 } };
    return { id: `sops/load-${n}`, parent: n > 0 ? `sops/load-${(n - 1) >> 2}` : base.id, ...override, ...own };
  });
  return new Map([base, ...stages, ...others].map((fragment) => [`${fragment.id}.yaml`, stringify(fragment)]));
}
