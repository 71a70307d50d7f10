import { compile } from 'css-select';
import type { Element } from 'domhandler';

export type Style = Record<string, string>;

interface Rule {
  matches(element: Element): boolean;
  /** Specificity, then place in the sheet. */
  rank: number;
  style: Style;
}

const IMPORTANT = '!important';

/** Gives each element the declarations that apply to it, from the page's style sheets and its own attribute. */
export function cascade(sheets: string): (element: Element) => Style {
  const rules = indexRules(sheets);
  return (element) => {
    const { id = '', class: classes = '', style = '' } = element.attribs;
    const keys = ['*', element.name, `#${id}`, ...classes.split(/\s+/).map((name) => `.${name}`)];
    const matching = keys.flatMap((key) => rules.get(key.toLowerCase()) ?? []).filter((rule) => rule.matches(element));
    const styles = [...matching.sort((a, b) => a.rank - b.rank).map((rule) => rule.style), declarationsOf(style)];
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
  for (const [place, { selectors, style }] of blocksOf(sheets).entries()) {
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
function blocksOf(sheets: string): { selectors: string[]; style: Style }[] {
  const blocks = [];
  const open: string[] = [];
  let text = '';
  for (const token of withoutComments(sheets).split(/([{}])/)) {
    if (token === '{') open.push(text.split(';').at(-1)?.trim() ?? '');
    if (token === '}') {
      const selectors = open.pop()?.split(',') ?? [];
      const applies = open.every((outer) => !/print|max-(?:device-)?width|dark|keyframes/i.test(outer));
      if (applies) blocks.push({ selectors: selectors.map((each) => each.trim()), style: declarationsOf(text) });
    }
    text = token;
  }
  return blocks;
}

function declarationsOf(css: string): Style {
  const pairs = withoutComments(css)
    .toLowerCase()
    .split(';')
    .map((declaration) => declaration.split(':'));
  return Object.fromEntries(pairs.map(([name = '', ...value]) => [name.trim(), value.join(':').trim()]));
}

function withoutComments(css: string): string {
  return css.replace(/\/\*[\s\S]*?(?:\*\/|$)|<!--|-->/g, '');
}
