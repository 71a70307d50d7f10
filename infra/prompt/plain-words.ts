import type { Facts } from '../../shared/domain/facts.ts';
import { broughtBy, indexById, isBase } from '../../shared/domain/fragments.ts';
import type { Fragment, Stage, Trigger } from '../../shared/domain/prompt.ts';
import { isWithinDomain, matches } from '../../shared/domain/select.ts';

const STAGE_WORDS: Record<Stage, string> = {
  first_contact: 'is a first contact',
  reply: 'is a reply',
  forward: 'is a forward',
  answer: 'answers a message that is not booked yet',
};

const languageNames = new Intl.DisplayNames('en', { type: 'language' });

const listed = (items: string[], last: string): string =>
  items.length > 1 ? `${items.slice(0, -1).join(', ')} ${last} ${items.at(-1)}` : items.join('');

function conditions({ stage, language, sender_domain, mentions }: Trigger, last: 'or' | 'and'): string {
  const quoted = mentions?.map((mention) => `"${mention}"`);
  const stages = stage?.map((each) => STAGE_WORDS[each]);
  const languages = language?.map((code) => languageNames.of(code) ?? code);
  return [
    stages && listed(stages, last),
    languages && `is in ${listed(languages, last)}`,
    sender_domain && `comes from ${listed(sender_domain, last)}`,
    quoted && `mentions ${listed(quoted, last)}`,
  ]
    .filter(Boolean)
    .join(', and ');
}

export function triggerInWords(fragment: Fragment): string {
  if (isBase(fragment)) return 'With every message.';
  if (!fragment.triggers_when) return 'Only with a fragment that extends or requires it.';
  const when = conditions(fragment.triggers_when, 'or');
  return when ? `When the message ${when}.` : 'With every message.';
}

function whyMatched({ stage, language, sender_domain, mentions }: Trigger, facts: Facts): string {
  const met = {
    stage: stage?.filter((each) => each === facts.stage),
    language: language?.filter((code) => code === facts.language),
    sender_domain: sender_domain?.filter((domain) => isWithinDomain(facts.senderDomain, domain)),
    mentions: mentions?.filter((mention) => facts.mentions.has(mention)),
  };
  const why = conditions(met, 'and');
  return why ? `the message ${why}` : 'it is sent with every message';
}

export interface Firing {
  id: string;
  state: 'cached' | 'sent' | 'left out';
  why: string;
}

/** Why each fragment is sent, given what the product chose; and the knowledge that matched but did not fit. */
export function firings(fragments: readonly Fragment[], chosen: readonly Fragment[], facts: Facts): Firing[] {
  const byId = indexById(fragments);
  const matched = fragments.filter(({ triggers_when }) => triggers_when && matches(triggers_when, facts));
  const whyChosen = (fragment: Fragment) => {
    if (matched.includes(fragment)) return whyMatched(fragment.triggers_when ?? {}, facts);
    const bringers = matched.filter((other) => chosen.includes(other) && broughtBy(other, byId).includes(fragment));
    const names = bringers.map(({ id }) => id);
    return `it comes with ${listed(names, 'and')}`;
  };
  const dropped = matched.filter((fragment) => !isBase(fragment) && !chosen.includes(fragment));
  return [
    ...fragments.filter(isBase).map(({ id }): Firing => ({ id, state: 'cached', why: 'always' })),
    ...chosen.map((fragment): Firing => ({ id: fragment.id, state: 'sent', why: whyChosen(fragment) })),
    ...dropped.map(({ id }): Firing => ({ id, state: 'left out', why: 'the budget for knowledge is spent' })),
  ];
}
