import type { Answer } from '../answer.ts';
import { type Directory, lookUp } from '../directory.ts';
import { addressIn, type Desk, isAtDesk, type Mail } from '../mail.ts';
import type { Order } from '../order.ts';
import { nameCore } from '../party.ts';
import { given } from '../stated.ts';
import type { Inquiry } from './inquiry.ts';
import { findPhrase } from './phrases.ts';

type Customer = NonNullable<Order['customer']>;

/** Only desk staff can name another sender, and only one whose address stands in the message. */
function emailOf({ email }: Answer, { from }: Mail, desk: Desk, { source }: Inquiry): string | undefined {
  if (!isAtDesk(from, desk)) return addressIn(from);
  const named = addressIn(email);
  return named && !isAtDesk(named, desk) && source.text.toLowerCase().includes(named) ? named : undefined;
}

/** Who orders: named in the message, never the desk, and in the directory if there is one. */
export function checkCustomer(
  answer: Answer,
  { mail, desk, directory }: { mail: Mail; desk: Desk; directory?: Directory },
  inquiry: Inquiry,
): Customer {
  const stated = given(answer.customer);
  const email = emailOf(answer, mail, desk, inquiry);
  const isDesk = stated && nameCore(stated) === nameCore(desk.name);
  const hits = stated && !isDesk ? findPhrase(inquiry.source, stated, inquiry.spelled) : [];
  // The signature shows a name better than a mail address does.
  const hit = hits.find((span) => !/[@.]$/.test(inquiry.source.before(span, 1))) ?? hits[0];
  const paths = (answer.orders ?? []).map((_, i) => `orders[${i}].customer.name`);
  for (const path of stated && !isDesk ? paths : []) inquiry.record(path, stated ?? '', hit, 'name');
  const name = hit && stated;
  const [address] = inquiry.source.find(email ?? '');
  for (const path of address ? paths : []) inquiry.record(path.replace(/name$/, 'email'), '', address, 'name');
  if (!directory) return { name, email };

  const vouched = isAtDesk(mail.from, desk);
  const displayName = vouched ? undefined : mail.from?.replace(/<.*|\S+@\S+/s, '').trim();
  const found = lookUp({ address: email, names: [name, displayName].flatMap((one) => one || []), vouched }, directory);
  if ('id' in found) return { name: name ?? (found.name || undefined), email, id: found.id };
  inquiry.reasons.push(found);
  return { name, email };
}
