import { formatFinding, PromptError, suggest } from './finding.ts';
import { idFor, parseFiles, readFiles } from './load.ts';

export interface Edit {
  /** Ids or paths. With none, every fragment. */
  targets: string[];
  find: string;
  replace: string;
  expected: number;
}

function fileFor(target: string, files: string[]): string {
  const id = idFor(target.replaceAll('\\', '/')).split('/').slice(-2).join('/');
  const file = files.find((each) => idFor(each) === id);
  if (!file) throw new PromptError(`There is no fragment "${target}". ${suggest(id, files.map(idFor))}`);
  return file;
}

/** The new text of each file that changes, by its path. It throws unless the edit is just what was expected. */
export function edited(folder: string, { targets, find, replace, expected }: Edit): Record<string, string> {
  const files = readFiles(folder);
  const names = [...files.keys()];
  const chosen = new Set(targets.length > 0 ? targets.map((target) => fileFor(target, names)) : names);
  const changed = new Map<string, string>();
  const places: string[] = [];
  for (const [file, text] of [...files].filter(([name]) => chosen.has(name))) {
    const asInFile = (words: string) => words.replace(/\r?\n/g, text.includes('\r\n') ? '\r\n' : '\n');
    const pieces = text.split(asInFile(find));
    if (pieces.length > 1) changed.set(file, pieces.join(asInFile(replace)));
    for (let i = 1; i < pieces.length; i++) {
      places.push(`${folder}/${file}:${pieces.slice(0, i).join(find).split('\n').length}`);
    }
  }
  const refusal = (why: string, ...lines: string[]) =>
    new PromptError([`${why} Nothing was written.`, ...lines].join('\n'));
  if (places.length !== expected) throw refusal(`Matches expected: ${expected}. Found: ${places.length}.`, ...places);

  const after = parseFiles(changed);
  const faults = after.findings.map((finding) => formatFinding(finding, folder));
  if (faults.length > 0) throw refusal('After this edit, a file would not load.', ...faults);
  return Object.fromEntries([...changed].map(([file, text]) => [`${folder}/${file}`, text]));
}
