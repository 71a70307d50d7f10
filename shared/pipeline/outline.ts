import { sha } from './hash.ts';
import { contentOf, type Prompt, type PromptContent } from './prompt.ts';

/** The pieces of a prompt in their order, by name: `sops/reefer`, `wording.repair`, `record.orders[].stops`. */
export type Outline = Record<string, string>;

export interface OutlineChange {
  kind: 'fragment' | 'wording' | 'property';
  name: string;
  change: 'added' | 'removed' | 'changed' | 'moved';
}

interface Schema {
  properties?: Record<string, Schema>;
  required?: string[];
  items?: Schema;
  prefixItems?: Schema[];
}

function schemaPieces(name: string, schema: Schema, optional?: true): [string, unknown][] {
  const { properties = {}, required = [], items, prefixItems = [], ...own } = schema;
  return [
    [name, { ...own, optional }],
    ...Object.entries(properties).flatMap(([key, property]) =>
      schemaPieces(`${name}.${key}`, property, required.includes(key) ? undefined : true),
    ),
    ...(items ? schemaPieces(`${name}[]`, items) : []),
    ...prefixItems.flatMap((item, i) => schemaPieces(`${name}[${i}]`, item)),
  ];
}

export function piecesOf({ fragments, wording, schemas }: PromptContent): Map<string, unknown> {
  return new Map<string, unknown>([
    ...fragments.map(({ id, sha: _, ...rest }): [string, unknown] => [id, rest]),
    ...Object.entries(wording).map(([key, words]): [string, unknown] => [`wording.${key}`, words]),
    ...Object.entries(schemas).flatMap(([name, schema]) => schemaPieces(name, schema)),
  ]);
}

export function outlineOf(content: PromptContent): Outline {
  return Object.fromEntries([...piecesOf(content)].map(([name, piece]) => [name, sha(JSON.stringify(piece))]));
}

/** A hash for each piece: small enough to be kept with every benchmark run. */
export function promptOutline(prompt: Prompt): Outline {
  return outlineOf(contentOf(prompt));
}

function kindOfPiece(name: string): OutlineChange['kind'] {
  if (name.includes('/')) return 'fragment';
  return name.startsWith('wording.') ? 'wording' : 'property';
}

/** The longest run of names that kept their order. The others are the ones that moved. */
function unmoved(names: string[], before: string[]): string[] {
  const runs: string[][] = [];
  const longest = (some: string[][]) => some.reduce((a, b) => (b.length > a.length ? b : a), []);
  for (const name of names) {
    const continued = runs.filter((run) => before.indexOf(run.at(-1) ?? '') < before.indexOf(name));
    runs.push([...longest(continued), name]);
  }
  return longest(runs);
}

function movedProperties(before: Outline, after: Outline): string[] {
  const siblings = new Map<string, string[]>();
  for (const name of Object.keys(after)) {
    const parent = /^(.+)\.\w+$/.exec(name)?.[1];
    if (parent && name in before && kindOfPiece(name) === 'property') {
      siblings.set(parent, [...(siblings.get(parent) ?? []), name]);
    }
  }
  return [...siblings.values()].flatMap((names) => {
    const stayed = unmoved(names, Object.keys(before));
    return names.filter((name) => !stayed.includes(name));
  });
}

export function diffOutlines(before: Outline, after: Outline): OutlineChange[] {
  const as = (change: OutlineChange['change'], names: string[]) =>
    names.map((name) => ({ kind: kindOfPiece(name), name, change }));
  const added = Object.keys(after).filter((name) => !(name in before));
  const removed = Object.keys(before).filter((name) => !(name in after));
  const changed = Object.keys(after).filter((name) => name in before && before[name] !== after[name]);
  return [
    ...as('added', added),
    ...as('removed', removed),
    ...as('changed', changed),
    ...as('moved', movedProperties(before, after)),
  ];
}
