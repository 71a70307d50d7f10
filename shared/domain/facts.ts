import { type Desk, domainOf, isAtDesk, type Mail, type Turn } from './mail.ts';
import { foldCase, mentionFinder } from './mentions.ts';
import type { Fragment, Stage } from './prompt.ts';

/** All that a trigger can know of a message. */
export interface Facts {
  stage: Stage;
  /** ISO 639-1. Known only if some fragment triggers on it. */
  language?: string;
  senderDomain?: string;
  /** Those of the prompt's mentions that stand in the conversation. */
  mentions: ReadonlySet<string>;
}

export type LanguageOf = (text: string) => string | undefined;

// What mail programs put before a subject and above quoted text, in their users' languages.
const FORWARD_PREFIXES = new Set(foldCase('fw fwd wg tr rv i enc pd vb vl doorst ilt πρθ 转发 轉寄').split(' '));
const REPLY_PREFIXES = new Set(
  foldCase('re aw r sv vs antw odp res ynt vá απ σχετ отв відп 回复 答复 回覆').split(' '),
);
const SUBJECT_PREFIX = /^(?:\[[^\]]{1,30}\] ?){0,3}(\p{L}{1,6})\.? ?(?:\[\d+\])?:/u;
const FORWARD_LINE =
  /^[> ]{0,8}(?:-{2}|begin |anfang |début |inizio |inicio )[^\n]{0,40}(?:forwarded|weitergeleitet|transféré|réexpédié|reenviado|inoltrato|doorgestuurd|encaminhad|przekazan)/im;
const QUOTED_LINE =
  /^>|^(?:from|von|de|de la|da|van|od|från|fra|kimden|от|від|από) ?:[^\n]{0,200}@|@[^\n@]{1,80}:\r?$/im;

const textOf = (mail: Mail, name: string): string => mail.parts.find((part) => part.name === name)?.text ?? '';

export function stageOf(mail: Mail, turns: readonly Turn[], desk: Desk): Stage {
  if (turns.some(({ action }) => action === 'hold' || action === undefined)) return 'answer';
  const prefix = SUBJECT_PREFIX.exec(foldCase(textOf(mail, 'subject')).trim())?.[1] ?? '';
  const attachedMail = mail.parts.some((part) => part.name.startsWith('attachment:') && part.writtenAt);
  if (FORWARD_PREFIXES.has(prefix) || attachedMail || isAtDesk(mail.from, desk)) return 'forward';
  if (REPLY_PREFIXES.has(prefix)) return 'reply';
  const body = textOf(mail, 'body');
  if (FORWARD_LINE.test(body)) return 'forward';
  return turns.length > 0 || QUOTED_LINE.test(body) ? 'reply' : 'first_contact';
}

export function triggersOnLanguage(fragments: readonly Fragment[]): boolean {
  return fragments.some((fragment) => fragment.triggers_when?.language);
}

export function factFinder(
  fragments: readonly Fragment[],
  languageOf?: LanguageOf,
): (mail: Mail, turns: readonly Turn[], desk: Desk) => Facts {
  const mentionsIn = mentionFinder(fragments.flatMap((fragment) => fragment.triggers_when?.mentions ?? []));
  return (mail, turns, desk) => {
    const text = [mail, ...turns]
      .flatMap(({ parts }) => parts.filter((part) => part.name !== 'from').map((part) => part.text))
      .join('\n');
    return {
      stage: stageOf(mail, turns, desk),
      language: languageOf?.(text),
      // A forged sender must not be handed a customer's notes.
      senderDomain: mail.failedVerdicts.includes('dmarc') ? undefined : domainOf(mail.from),
      mentions: mentionsIn(text),
    };
  };
}
