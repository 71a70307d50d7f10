import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join, sep } from 'node:path';
import { isMap, isNode, isScalar, isSeq, LineCounter, parseDocument } from 'yaml';
import type * as z from 'zod/mini';
import { inSendingOrder, KINDS } from '../../shared/domain/fragments.ts';
import type { Fragment } from '../../shared/domain/prompt.ts';
import { sha } from '../../shared/pipeline/hash.ts';
import { type Finding, PromptError, suggest } from './finding.ts';
import { FragmentFile, keysAt } from './schema.ts';

export type KeyPath = readonly PropertyKey[];

/** Where a fragment was written. */
export interface Origin {
  file: string;
  lineOf(path: KeyPath): number;
}

export interface Sources {
  /** In sending order. */
  fragments: Fragment[];
  origins: Map<string, Origin>;
  /** What kept a file from being loaded. */
  findings: Finding[];
}

type Fault = Pick<Finding, 'rule' | 'line' | 'problem' | 'mend'>;

/** The text of each YAML file, by its path within the folder. */
export function readFiles(folder: string): Map<string, string> {
  const names = existsSync(folder) ? readdirSync(folder, { recursive: true, encoding: 'utf8' }) : [];
  const files = names.map((name) => name.replaceAll(sep, '/')).filter((name) => /(^|\/)[^./][^/]*\.ya?ml$/i.test(name));
  if (files.length === 0) {
    throw new PromptError(`${folder} holds no prompt fragments. They are YAML files in ${KINDS.join('/, ')}/.`);
  }
  return new Map(files.sort().map((file) => [file, readFileSync(join(folder, file), 'utf8')]));
}

function offsetOf(node: unknown, [key, ...rest]: KeyPath): number | undefined {
  if (key === undefined) return undefined;
  const pair = isMap(node)
    ? node.items.find((item) => isScalar(item.key) && String(item.key.value) === key)
    : undefined;
  const value = isSeq(node) ? node.items[Number(key)] : pair?.value;
  const start = pair?.key ?? value;
  return offsetOf(value, rest) ?? (isNode(start) ? start.range?.[0] : undefined);
}

function faultsOf(issue: z.core.$ZodIssue, lineOf: Origin['lineOf']): Fault[] {
  const name = issue.path.filter((key) => typeof key === 'string').join('.') || 'A fragment';
  const fault = (rule: string, problem: string, mend: string, path = issue.path) => ({
    rule,
    line: lineOf(path),
    problem,
    mend,
  });
  switch (issue.code) {
    case 'unrecognized_keys':
      return issue.keys.map((key) =>
        fault('unknown-key', `"${key}" is not a key here.`, suggest(key, keysAt(issue.path)), [...issue.path, key]),
      );
    case 'invalid_value': {
      const mend = `${suggest(String(issue.input), issue.values.map(String))} There are: ${issue.values.join(', ')}.`;
      return name === 'must_collect'
        ? [fault('dead-must-collect', `An order has no "${issue.input}".`, mend)]
        : [fault('bad-value', `${name} cannot be "${issue.input}".`, mend)];
    }
    case 'invalid_type': {
      const problem = issue.input === undefined ? `${name} is missing.` : `${name} has the wrong form.`;
      return [fault('bad-value', problem, `Write it as ${FORMS[issue.expected] ?? issue.expected}.`)];
    }
    case 'invalid_key':
      return [fault('bad-value', `${name} names no language.`, 'Use two small letters, such as "de".')];
    default:
      return [fault('bad-value', `${name} cannot be ${JSON.stringify(issue.input)}.`, `It ${issue.message}.`)];
  }
}

const FORMS: Record<string, string> = {
  array: 'a list, such as [one, two]',
  object: 'keys with values',
  record: 'languages with their wording, such as { en: "…" }',
  string: 'text, in quotes if it looks like a number or holds a colon',
  number: 'a whole number',
  int: 'a whole number',
  boolean: 'true or false',
};

function parseFile(text: string): { fragment?: Fragment; lineOf: Origin['lineOf']; faults: Fault[] } {
  const lineCounter = new LineCounter();
  const document = parseDocument(text.normalize().replace(/\r\n?/g, '\n'), { lineCounter, prettyErrors: false });
  const lineOf = (path: KeyPath) => lineCounter.linePos(offsetOf(document.contents, path) ?? 0).line;
  const broken = (message: string, offset = 0) => {
    const mend = 'Check the indentation, and quote text that holds ": " or starts with a sign.';
    const { line } = lineCounter.linePos(offset);
    return { lineOf, faults: [{ rule: 'yaml', line, problem: `This is not valid YAML: ${message}.`, mend }] };
  };
  const garbled = text.split('\n').findIndex((line) => /[\ufffd\0]/.test(line));
  if (garbled >= 0) {
    const mend = 'Save it as UTF-8, and check its accented letters.';
    return { lineOf, faults: [{ rule: 'encoding', line: garbled + 1, problem: 'This file is not UTF-8.', mend }] };
  }
  const [error] = document.errors;
  if (error) return broken(error.message, error.pos[0]);
  let value: unknown;
  try {
    value = document.toJS();
  } catch (cause) {
    return broken((cause as Error).message);
  }
  const parsed = FragmentFile.safeParse(value, { reportInput: true });
  if (!parsed.success) return { lineOf, faults: parsed.error.issues.flatMap((issue) => faultsOf(issue, lineOf)) };
  const { id, ...keys } = parsed.data;
  return { fragment: { id, sha: sha(JSON.stringify(parsed.data)), ...keys }, lineOf, faults: [] };
}

export const idFor = (file: string): string => file.replace(/\.ya?ml$/i, '');

export function parseFiles(files: ReadonlyMap<string, string>): Sources {
  const sources: Sources = { fragments: [], origins: new Map(), findings: [] };
  const parsed = [...files].map(([file, text]) => ({ file, ...parseFile(text) }));
  const owners = new Map(parsed.map(({ file }) => [idFor(file), file]));
  for (const { file, fragment, lineOf, faults } of parsed) {
    const owner = owners.get(fragment?.id ?? '');
    if (fragment && owner === file) {
      sources.fragments.push(fragment);
      sources.origins.set(fragment.id, { file, lineOf });
    } else if (fragment) {
      const problem = owner
        ? `${owner} has the id "${fragment.id}" too.`
        : `The id "${fragment.id}" is not this file's.`;
      const mend = `Name each file after its id: this one would be "${idFor(file)}".`;
      faults.push({ rule: owner ? 'repeated-id' : 'wrong-id', line: lineOf(['id']), problem, mend });
    }
    sources.findings.push(...faults.map((fault): Finding => ({ severity: 'error', id: idFor(file), file, ...fault })));
  }
  return { ...sources, fragments: inSendingOrder(sources.fragments) };
}

export function loadSources(folder: string): Sources {
  return parseFiles(readFiles(folder));
}
