import { diffLines } from 'diff';
import { stringify } from 'yaml';
import { diffOutlines, outlineOf, piecesOf } from '../../shared/pipeline/outline.ts';
import type { PromptContent } from '../../shared/pipeline/prompt.ts';

function changedLines(before: unknown, after: unknown): string[] {
  const asText = (piece: unknown) => (piece === undefined ? '' : stringify(piece, { lineWidth: 0 }));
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
