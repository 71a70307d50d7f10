import { fold } from './fold.ts';
import { nameCore } from './party.ts';
import type { Reason } from './result.ts';

export interface Customer {
  id: string;
  name: string;
  /** In lower case, as are the domains. */
  emails: string[];
  domains: string[];
}

export interface Directory {
  sha: string;
  customers: Customer[];
}

interface Index {
  /** By address and by domain. Several companies of one group may share either. */
  bySender: Map<string, Customer[]>;
  byName: Map<string, Customer>;
  byLook: Map<string, Customer>;
}

const indexes = new WeakMap<Directory, Index>();

/** What a hurried eye sees of a domain: no ending, no hyphens, and no difference between "rn" and "m". */
function lookOf(domain: string): string {
  const name = domain.replace(/(\.(com?|org|net))?\.[^.]+$/, '');
  return fold(name).replace(/rn/g, 'm').replace(/vv/g, 'w').replace(/[i1]/g, 'l').replace(/0/g, 'o');
}

function indexOf(directory: Directory): Index {
  const known = indexes.get(directory);
  if (known) return known;
  const index: Index = { bySender: new Map(), byName: new Map(), byLook: new Map() };
  for (const customer of directory.customers) {
    for (const sender of [...customer.emails, ...customer.domains]) {
      if (!index.bySender.get(sender)?.push(customer)) index.bySender.set(sender, [customer]);
    }
    for (const domain of customer.domains) index.byLook.set(lookOf(domain), customer);
    if (customer.name) index.byName.set(nameCore(customer.name), customer);
  }
  indexes.set(directory, index);
  return index;
}

/** One letter added, left out, changed, or swapped with the next. */
function isOneSlipApart(a: string, b: string): boolean {
  if (Math.abs(a.length - b.length) > 1) return false;
  let i = 0;
  while (i < a.length && a[i] === b[i]) i++;
  const restsAgree = (x: number, y: number) => a.slice(i + x) === b.slice(i + y);
  const swapped = a[i] === b[i + 1] && a[i + 1] === b[i] && restsAgree(2, 2);
  return restsAgree(1, 1) || restsAgree(1, 0) || restsAgree(0, 1) || swapped;
}

function imitatedBy(domain: string, { byLook }: Index): Customer | undefined {
  const look = lookOf(domain);
  // Non-Latin letters in a domain travel as "xn--" and a code; what is left of the name is one slip away.
  const letters = look.startsWith('xn') ? lookOf(domain.replace(/^xn--(.*)-[^.-]+/, '$1')) : look;
  if (byLook.has(look)) return byLook.get(look);
  for (const [known, customer] of byLook) {
    if (known.length >= 6 && (isOneSlipApart(letters, known) || look.includes(known))) return customer;
  }
  return undefined;
}

function listedFor(address: string, { bySender }: Index): Customer[] {
  const labels = address.split('@')[1]?.split('.') ?? [];
  const senders = [address, ...labels.map((_, i) => labels.slice(i).join('.'))];
  return senders.map((sender) => bySender.get(sender)).find(Boolean) ?? [];
}

export interface Sender {
  address?: string;
  /** The customer that the order names, and the sender's display name. */
  names: string[];
  /** Desk staff forwarded it. */
  vouched: boolean;
}

/** The customer that a sender is, or why the desk must look. */
export function lookUp({ address, names, vouched }: Sender, directory: Directory): Customer | Reason {
  const index = indexOf(directory);
  const cores = names.map(nameCore);
  const named = cores.map((core) => index.byName.get(core)).find(Boolean);
  const listed = address ? listedFor(address, index) : [];
  const [only] = listed.length > 1 ? listed.filter(({ name }) => cores.includes(nameCore(name))) : listed;
  if (only) return only;
  if (listed.length > 1) {
    return {
      code: 'ambiguous',
      message: `${address} is listed for several customers, and the order names none of them.`,
    };
  }
  if (named && vouched && !address) return named;
  const imitated = (address && imitatedBy(address.split('@')[1] ?? '', index)) || (address && named);
  if (imitated) {
    const message = `${address} looks like ${imitated.name || imitated.id}, but is not listed for that customer.`;
    return { code: 'suspicious', message };
  }
  return { code: 'unknown_customer', message: `${address ?? 'The sender'} is not in the customer directory.` };
}
