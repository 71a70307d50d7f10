import type { Fragment } from './prompt.ts';

export const KINDS = ['base', 'stages', 'sops', 'knowledge'] as const;
export type Kind = (typeof KINDS)[number];

export type FragmentsById = ReadonlyMap<string, Fragment>;

export function kindOf({ id }: Pick<Fragment, 'id'>): Kind {
  return id.slice(0, id.indexOf('/')) as Kind;
}

export function isBase(fragment: Fragment): boolean {
  return kindOf(fragment) === 'base';
}

export function indexById(fragments: readonly Fragment[]): FragmentsById {
  return new Map(fragments.map((fragment) => [fragment.id, fragment]));
}

/** Nearest first. Ends at a missing parent or a cycle, so that the linter can use it too. */
export function ancestorsOf(fragment: Fragment, byId: FragmentsById): Fragment[] {
  const line = new Set<Fragment>();
  let parent = byId.get(fragment.parent ?? '');
  while (parent && !line.has(parent)) {
    line.add(parent);
    parent = byId.get(parent.parent ?? '');
  }
  return [...line];
}

/** A fragment and all that is sent with it: its ancestors, what it requires, and theirs. */
export function broughtBy(fragment: Fragment, byId: FragmentsById): Fragment[] {
  const brought = new Set([fragment]);
  for (const { parent, requires = [] } of brought) {
    for (const id of [parent ?? '', ...requires]) {
      const other = byId.get(id);
      if (other) brought.add(other);
    }
  }
  return [...brought];
}

/** The order in which fragments are sent: by kind, then by id, with parents first. */
export function inSendingOrder(fragments: readonly Fragment[]): Fragment[] {
  const byId = indexById(fragments);
  const rank = (fragment: Fragment) => KINDS.indexOf(kindOf(fragment));
  const sorted = fragments.toSorted((a, b) => rank(a) - rank(b) || (a.id < b.id ? -1 : 1));
  return [...new Set(sorted.flatMap((fragment) => [...ancestorsOf(fragment, byId).reverse(), fragment]))];
}

export function joinTexts(fragments: readonly Fragment[]): string {
  return fragments
    .map((fragment) => fragment.text)
    .filter(Boolean)
    .join('\n\n');
}

/** Bedrock counts no tokens for the default model, so budgets reckon with four bytes a token. */
export function estimateTokens(text = ''): number {
  return Math.ceil(new TextEncoder().encode(text).length / 4);
}
