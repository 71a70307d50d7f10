interface Branch {
  next: Map<number, Branch>;
  /** The mentions that end here, as their fragments spell them. */
  mentions?: string[];
  wholeWord?: boolean;
}

const UNSPACED = /[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}\p{sc=Hang}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmr}\p{sc=Mymr}]/u;
const WITHIN_WORD = /^([\p{L}\p{M}]{2}|\d\d)$/u;
const SHORT_MENTION_LETTERS = 3;

/** Capitals often lose their accents (SURGELE, ΨΥΓΕΙΟ), so ignoring case means ignoring those too. */
export function foldCase(text: string): string {
  return text
    .normalize('NFKD')
    .toUpperCase()
    .replace(/[\u0300-\u036f]/g, '')
    .replace(/\s+/g, ' ');
}

function isWordEdge(text: string, at: number): boolean {
  const pair = text.slice(Math.max(at - 1, 0), at + 1);
  return !WITHIN_WORD.test(pair) || UNSPACED.test(pair);
}

function treeOf(mentions: Iterable<string>): Branch {
  const root: Branch = { next: new Map() };
  for (const mention of new Set(mentions)) {
    const folded = foldCase(mention);
    let branch = root;
    for (let i = 0; i < folded.length; i++) {
      const next = branch.next.get(folded.charCodeAt(i)) ?? { next: new Map() };
      branch.next.set(folded.charCodeAt(i), next);
      branch = next;
    }
    branch.mentions = [...(branch.mentions ?? []), mention];
    branch.wholeWord = (folded.match(/\p{L}/gu) ?? []).length <= SHORT_MENTION_LETTERS;
  }
  return root;
}

/** Finds which mentions start a word of a text, in one pass however many there are. A short one must be the whole word. */
export function mentionFinder(mentions: Iterable<string>): (text: string) => Set<string> {
  const root = treeOf(mentions);
  return (original) => {
    const text = foldCase(original);
    const found = new Set<string>();
    for (let start = 0; start < text.length; start++) {
      let branch = root.next.get(text.charCodeAt(start));
      for (let end = start + 1; branch; branch = branch.next.get(text.charCodeAt(end++))) {
        if (!branch.mentions || !isWordEdge(text, start)) continue;
        if (branch.wholeWord && !isWordEdge(text, end)) continue;
        for (const mention of branch.mentions) found.add(mention);
      }
    }
    return found;
  };
}
