import { stringify } from 'yaml';
import { declared } from '../../../infra/prompt/compile.ts';
import { parseFiles } from '../../../infra/prompt/load.ts';
import { UNRELEASED } from '../../../infra/prompt/lock.ts';
import type { Mail } from '../../../shared/domain/mail.ts';

/** Fragments by id: their keys, or their YAML as typed. `undefined` removes one. */
export type Fragments = Record<string, object | string | undefined>;

const SOUND: Fragments = {
  'base/desk': {
    sets: { max_questions: 1, forbidden_phrases: ['we confirm'], knowledge_tokens: 20 },
    text: `You read freight mail. ${'Report what is written. '.repeat(100)}`,
  },
  'stages/new': { triggers_when: { stage: ['first_contact', 'forward'] }, text: 'A new matter.' },
  'stages/known': { triggers_when: { stage: ['reply', 'answer'] }, text: 'A known matter.' },
  'sops/road': { parent: 'base/desk', text: 'Trucks carry it.' },
  'sops/reefer': {
    parent: 'sops/road',
    triggers_when: { mentions: ['frozen', 'kühl'] },
    applies_to: 'reefer',
    must_collect: ['temperature'],
    ask: { temperature: { en: 'How cold?' } },
    text: 'Keep the sign.',
  },
};

/** The files of a small prompt that lints clean, with these changes. */
export function filesWith(changes: Fragments = {}): Map<string, string> {
  const entries = Object.entries({ ...SOUND, ...changes }).filter(([, keys]) => keys !== undefined);
  return new Map(
    entries.map(([id, keys]) => [`${id}.yaml`, typeof keys === 'string' ? keys : stringify({ id, ...keys })]),
  );
}

export const draftWith = (changes?: Fragments) => declared(parseFiles(filesWith(changes)), UNRELEASED);

export function aMail(texts: { from?: string; subject?: string; body?: string }, rest: Partial<Mail> = {}): Mail {
  return {
    receivedAt: '2027-03-01T09:00:00+01:00',
    from: texts.from,
    threadKeys: [],
    parts: Object.entries(texts).map(([name, text]) => ({ name, text })),
    pictures: [],
    unread: [],
    files: [],
    failedVerdicts: [],
    ...rest,
  };
}
