import { compile } from 'css-select';
import type { CssNode, List } from 'css-tree';
import parse from 'css-tree/parser';
import type { Element } from 'domhandler';
import { Unreadable } from './documents/unreadable.ts';
import { LIMITS, pastLimit } from './limits.ts';

export type Style = Record<string, string>;

interface Rule {
  matches(element: Element): boolean;
  /** Specificity, then place in the sheet. */
  rank: number;
  style: Style;
}

const IMPORTANT = '!important';
const AS_WRITTEN = { parseValue: false, parseRulePrelude: false, parseAtrulePrelude: false };
const OTHER_MEDIA = /^\s*(?:only )?print|max-(?:device-)?width|dark/i;

/** Gives each element the declarations that apply to it, from the page's style sheets and its own attribute. */
export function cascade(sheets: string): (element: Element) => Style {
  const rules = indexRules(sheets);
  const inline = new Map<string, Style>();
  let tries = 0;
  return (element) => {
    const { id = '', class: classes = '', style = '' } = element.attribs;
    const keys = ['*', element.name, `#${id}`, ...classes.split(/\s+/).map((name) => `.${name}`)];
    const candidates = keys.flatMap((key) => rules.get(key.toLowerCase()) ?? []);
    tries += candidates.length;
    if (tries > LIMITS.styleMatches) throw new Unreadable(pastLimit(LIMITS.styleMatches, 'style rules applied'));
    const matching = candidates.filter((rule) => rule.matches(element));
    if (!inline.has(style))
      inline.set(style, declarationsOf(parse(style, { ...AS_WRITTEN, context: 'declarationList' })));
    const styles = [...matching.sort((a, b) => a.rank - b.rank).map((rule) => rule.style), inline.get(style) ?? {}];
    const declarations = styles.flatMap((each) => Object.entries(each));
    const important = declarations.filter(([, value]) => value.endsWith(IMPORTANT));
    return Object.fromEntries(
      [...declarations, ...important].map(([name, value]) => [name, value.replace(IMPORTANT, '').trim()]),
    );
  };
}

/** Rules by the class, id or tag that they end in, so that an element is tried against few of them. */
function indexRules(sheets: string): Map<string, Rule[]> {
  const rules = new Map<string, Rule[]>();
  for (const [place, { selectors, style }] of blocksOf(childrenOf(parse(sheets, AS_WRITTEN))).entries()) {
    for (const selector of selectors) {
      const matches = matcherOf(selector);
      if (!matches) continue;
      const last =
        selector
          .replace(/\([^()]*\)|\[[^[\]]*\]/g, '')
          .split(/[\s>+~]/)
          .at(-1) ?? '';
      const key = (/[.#][\w-]+/.exec(last) ?? /^\w+/.exec(last))?.[0].toLowerCase() ?? '*';
      const specificity = (selector.split('#').length - 1) * 100 + (selector.split(/[.[]/).length - 1);
      if (!rules.has(key)) rules.set(key, []);
      rules.get(key)?.push({ matches, rank: specificity * 1e6 + place, style });
    }
  }
  return rules;
}

function matcherOf(selector: string): Rule['matches'] | undefined {
  try {
    return selector ? compile(selector, { quirksMode: true }) : undefined;
  } catch {
    // A mail program skips a selector that it does not know, too.
    return undefined;
  }
}

/** The rules that hold on a desk's screen: not those for print, phones or dark mode. */
function blocksOf(nodes: CssNode[]): { selectors: string[]; style: Style }[] {
  return nodes.flatMap((node) => {
    if (node.type === 'Atrule') return OTHER_MEDIA.test(rawOf(node.prelude)) ? [] : blocksOf(childrenOf(node.block));
    if (node.type !== 'Rule') return [];
    const selectors = rawOf(node.prelude).split(',');
    return [{ selectors: selectors.map((each) => each.trim()), style: declarationsOf(node.block) }];
  });
}

function declarationsOf(block: CssNode): Style {
  const declarations = childrenOf(block).filter((node) => node.type === 'Declaration');
  return Object.fromEntries(
    declarations.map(({ property, value, important }) => [
      property.toLowerCase(),
      rawOf(value).toLowerCase() + (important ? IMPORTANT : ''),
    ]),
  );
}

function childrenOf(node: CssNode | null): CssNode[] {
  return (node as { children?: List<CssNode> } | null)?.children?.toArray() ?? [];
}

function rawOf(node: CssNode | null): string {
  return node?.type === 'Raw' ? node.value.replace(/\/\*.*?(?:\*\/|$)/gs, '') : '';
}
