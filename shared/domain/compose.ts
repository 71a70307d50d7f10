import { dayOf, WEEKDAYS, weekdayOf } from './calendar.ts';
import { flaggedIn } from './flagged.ts';
import { joinTexts } from './fragments.ts';
import type { Desk, Mail, Part, Turn } from './mail.ts';
import type { Fragment } from './prompt.ts';
import { WORDING } from './wording.ts';

export interface Composition {
  mail: Mail;
  turns: readonly Turn[];
  desk: Desk;
  /** The fragments that follow the cache point. */
  chosen: readonly Fragment[];
}

const TAG_START = /[<＜](?=[\s\p{Cf}]*(?:[/／]|message|earlier|later|attachment))/giu;

/** Text from outside can neither close a fence nor open one. */
const asData = (text: string): string => text.replace(TAG_START, '‹');

const when = (time: string): string => `${WEEKDAYS[weekdayOf(dayOf(time))]} ${dayOf(time)} ${time.slice(11, 16)}`;

const fenced = (tag: string, about: string, lines: string[]): string =>
  [`<${tag}${about && ` ${about}`}>`, ...lines, `</${tag}>`].join('\n');

function attachment(name: string, text: string, writtenAt?: string): string {
  const file = JSON.stringify(name.replace(/^attachment:/, '').replace(/[<>＜]/g, ' '));
  return fenced('attachment', `name=${file}${writtenAt ? ` written="${when(writtenAt)}"` : ''}`, [text]);
}

function partText({ name, text, writtenAt }: Part): string {
  const own = name.replace(/^turn:\w+:/, '');
  if (own === 'from') return `From: ${asData(text)}`;
  if (own === 'subject') return `Subject: ${asData(text)}`;
  // A tab at the start is a table's empty corner.
  const trimmed = asData(text)
    .replace(/^(?:\s*\n)?[^\S\t]*/, '')
    .trimEnd();
  return own === 'body' ? `\n${trimmed}` : attachment(own, trimmed, writtenAt);
}

function turnText({ receivedAt, action, parts }: Turn, mail: Mail): string {
  const tag = Date.parse(receivedAt) > Date.parse(mail.receivedAt) ? 'later' : 'earlier';
  const about = `received="${when(receivedAt)}" outcome="${WORDING.outcomes[action ?? 'hold']}"`;
  return fenced(tag, about, parts.map(partText));
}

/** The user turn: everything that varies from one message or desk to the next. */
export function composeTurn({ mail, turns, desk, chosen }: Composition): string {
  const flagged = flaggedIn(mail, turns).map(({ text }) => text);
  return [
    joinTexts(chosen),
    `${WORDING.desk} ${desk.name} (${desk.domains.join(', ')})`,
    ...turns.map((turn) => turnText(turn, mail)),
    `${WORDING.received} ${when(mail.receivedAt)}`,
    fenced('message', '', [
      ...mail.parts.map(partText),
      ...mail.pictures.map(({ name }) => attachment(name, `[${WORDING.picture}]`)),
      ...mail.unread.map(({ name }) => attachment(name, `[${WORDING.unread}]`)),
    ]),
    flagged.length > 0 && `${WORDING.flagged} ${flagged.join('; ')}`,
  ]
    .filter(Boolean)
    .join('\n');
}
