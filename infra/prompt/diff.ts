import { diffLines } from 'diff';
import { stringify } from 'yaml';
import { diffOutlines, outlineOf, piecesOf } from '../../shared/pipeline/outline.ts';
import type { PromptContent } from '../../shared/pipeline/prompt.ts';

/** A list of words stays beside its key, so that a changed line says what it is. */
const onOneLine = (_: unknown, value: unknown): unknown =>
  Array.isArray(value) && value.every((item) => typeof item === 'string') ? value.join(', ') : value;

function changedLines(before: unknown, after: unknown): string[] {
  const asText = (piece: unknown) => (piece === undefined ? '' : stringify(piece, onOneLine, { lineWidth: 0 }));
  return diffLines(asText(before), asText(after)).flatMap(({ added, removed, value }) => {
    const lines = added || removed ? value.trimEnd().split('\n') : [];
    return lines.map((line) => `  ${added ? '+' : '-'} ${line}`);
  });
}

function siblingsOf(name: string, pieces: Map<string, unknown>): string {
  const parent = name.replace(/\w+$/, '');
  const own = [...pieces.keys()].filter((each) => each.startsWith(parent)).map((each) => each.slice(parent.length));
  return own.filter((each) => /^\w+$/.test(each)).join(', ');
}

/** Each piece that differs, with its lines; for a moved property, the old and the new order. */
export function describeChanges(before: PromptContent, after: PromptContent): string[] {
  const [old, now] = [piecesOf(before), piecesOf(after)];
  return diffOutlines(outlineOf(before), outlineOf(after)).flatMap(({ kind, name, change }) => [
    `${change} ${kind} ${name}`,
    ...(change === 'moved'
      ? [`  - ${siblingsOf(name, old)}`, `  + ${siblingsOf(name, now)}`]
      : changedLines(old.get(name), now.get(name))),
  ]);
}
