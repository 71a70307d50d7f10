import type { CompiledPrompt } from '../../shared/domain/prompt.ts';
import { loadPrompt, type Prompt } from '../../shared/pipeline/prompt.ts';
import { formatFinding, isError, PromptError } from './finding.ts';
import { type LintOptions, lint } from './lint.ts';
import { loadSources, type Sources } from './load.ts';
import { type Release, readLock, UNRELEASED } from './lock.ts';

/** A prompt folder as it stands, faults and all. */
export interface Draft {
  sources: Sources;
  compiled: CompiledPrompt;
  prompt: Prompt;
}

export function declared(sources: Sources, release: Release): Draft {
  const compiled = { ...release, fragments: sources.fragments };
  return { sources, compiled, prompt: loadPrompt(compiled) };
}

export function draftOf(folder: string): Draft {
  return declared(loadSources(folder), readLock(folder).at(-1) ?? UNRELEASED);
}

/** Throws a `PromptError` that lists every lint error. */
export function lintedDraft(folder: string, options?: LintOptions): Draft {
  const draft = draftOf(folder);
  const errors = lint(draft.sources, draft.prompt, options).filter(isError);
  if (errors.length > 0) throw new PromptError(errors.map((error) => formatFinding(error, folder)).join('\n'));
  return draft;
}

/** Its one import is a type, so a bundler takes it from any folder. */
export function moduleSource(compiled: CompiledPrompt): string {
  return `// Written by "freight-intake prompt build" from the YAML files beside it. Edit those.
import type { CompiledPrompt } from '../domain/prompt.ts';

function frozen<T>(value: T): T {
  if (typeof value === 'object' && value !== null) Object.values(value).forEach(frozen);
  return Object.freeze(value);
}

export const COMPILED_PROMPT: CompiledPrompt = frozen(${JSON.stringify(compiled, null, 2)});
`;
}

/** Lints a prompt folder and gives the TypeScript source of its constant. */
export function compilePrompt(folder: string, options?: LintOptions): string {
  return moduleSource(lintedDraft(folder, options).compiled);
}
