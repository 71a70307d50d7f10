import type { Answer } from './answer.ts';
import { dayOf } from './calendar.ts';
import { type Context, verify } from './checks/verify.ts';
import { orderOf } from './convert.ts';
import {
  doubtsOf,
  type Finding,
  intentFindings,
  reasonsOf,
  unreadOf,
  verdictsOf,
  withoutEchoes,
  withTopic,
} from './findings.ts';
import { flaggedIn, unexplained } from './flagged.ts';
import { isBase } from './fragments.ts';
import { gapsOf, kindsOf, ofKinds } from './gaps.ts';
import { addressIn, type Mail } from './mail.ts';
import { isChange } from './memory.ts';
import type { Order } from './order.ts';
import { replyTo } from './reply.ts';
import type { Decision, Reason } from './result.ts';
import { faultsOf } from './rules.ts';
import { effectiveSettings } from './select.ts';
import { given, type Stated, statedOf } from './stated.ts';

export type { Context };

const HAZARD: Finding = {
  code: 'dangerous_goods',
  path: 'dangerous_goods',
  message: 'Dangerous goods always need a person.',
};

function isNoOrder({ action, intent, doubts = [] }: Answer, mail: Mail): boolean {
  const isInDoubt = doubts.some(([code]) => code === 'suspicious' || code === 'unreadable_attachment');
  const asksNothing = intent === 'quote_request' || intent === 'other';
  return action === 'no_order' && asksNothing && !isInDoubt && mail.unread.length === 0;
}

function orderFindings(
  order: Order,
  stated: Stated,
  { intent }: Answer,
  { mail, fragments, chosen }: Context,
): Finding[] {
  const hazards = stated.hazards.length > 0 ? [HAZARD] : [];
  if (intent !== 'new_order') return hazards;
  return [...faultsOf(order, stated, dayOf(mail.receivedAt)), ...gapsOf(order, stated, fragments, chosen), ...hazards];
}

function draftReply(
  findings: readonly Finding[],
  answer: Answer,
  stated: readonly Stated[],
  { fragments, chosen, desk }: Context,
): string | undefined {
  // What the model misread is for the dispatcher to look up, not for the sender to repeat.
  const askable = findings.filter(({ code }) => code !== 'not_in_source');
  if (askable.length === 0 || isChange(answer)) return undefined;
  const applying = new Set([...fragments.filter(isBase), ...ofKinds(fragments, stated.flatMap(kindsOf)), ...chosen]);
  return replyTo(askable, answer.locale, effectiveSettings([...applying]), desk.name);
}

/** Checks an answer against its message. It may turn `book` or `no_order` into `hold`, and nothing into `book`. */
export function decide(answer: Answer, context: Context): Decision {
  const { mail, turns } = context;
  const { intent, summary, unused = [] } = answer;
  if (isNoOrder(answer, mail)) return { action: 'no_order', intent, summary, reasons: [], orders: [], evidence: {} };

  const stated = (answer.orders ?? []).map(statedOf);
  const overlooked = intent === 'new_order' ? unexplained(flaggedIn(mail, turns), stated, unused) : [];
  const { orders, evidence, reasons } = verify(answer, stated, context);
  const own = orders.flatMap((order, i) =>
    orderFindings(order, stated[i] as Stated, answer, context).map((one) => ({
      ...one,
      path: `orders[${i}].${one.path}`,
    })),
  );
  const findings = withoutEchoes([
    ...intentFindings(answer, orders),
    ...verdictsOf(mail),
    ...unreadOf(mail),
    ...doubtsOf(answer, orders),
    ...[...reasons, ...own].map((finding) => withTopic(finding, orders)),
    ...overlooked,
  ]);
  if (findings.length === 0 && (answer.action !== 'book' || intent !== 'new_order')) {
    findings.push({ code: 'ambiguous', message: `The model did not take it for a firm order. ${summary}` });
  }
  const reply = draftReply(findings, answer, stated, context);
  const action = findings.length > 0 ? 'hold' : 'book';
  return { action, intent, summary, reasons: reasonsOf(findings), orders, evidence, ...(reply && { reply }) };
}

/** The hold for a message that the model gave no answer to. */
export function undecided(mail: Mail, failure?: Reason): Decision {
  const reasons = reasonsOf([...(failure ? [failure] : []), ...verdictsOf(mail), ...unreadOf(mail)]);
  return { action: 'hold', intent: 'other', reasons, orders: [], evidence: {} };
}

/** The answer as the model gave it, converted and not checked. The benchmark scores it to show what the checks add. */
export function modelsOwn(answer: Answer, mail: Mail): Decision {
  const { action, intent, summary } = answer;
  const customer = { name: given(answer.customer), email: addressIn(answer.email ?? mail.from) };
  const stated = action === 'no_order' ? [] : (answer.orders ?? []).map(statedOf);
  const orders = stated.map((order) => orderOf(order, customer, dayOf(mail.receivedAt)));
  return { action, intent, summary, reasons: reasonsOf(doubtsOf(answer, orders)), orders, evidence: {} };
}
