import * as z from 'zod/mini';
import { Answer, Transcript } from '../domain/answer.ts';
import { type Facts, factFinder, triggersOnLanguage } from '../domain/facts.ts';
import { inSendingOrder, isBase, joinTexts } from '../domain/fragments.ts';
import type { Desk, Mail, Turn } from '../domain/mail.ts';
import type { CompiledPrompt, Fragment } from '../domain/prompt.ts';
import { selector } from '../domain/select.ts';
import { WORDING } from '../domain/wording.ts';
import { sha } from './hash.ts';
import { loadLanguageOf } from './language.ts';
import type { Tool } from './model.ts';

export interface Prompt {
  version: string;
  /** Computed from what was loaded, whatever the lock file says. */
  sha: string;
  /** Set when `sha` is not the declared version's. */
  warning?: string;
  fragments: readonly Fragment[];
  /** With `tool`, the cached prefix. */
  system: string;
  tool: Tool<Answer>;
  transcribeTool: Tool<z.infer<typeof Transcript>>;
  facts(mail: Mail, turns: readonly Turn[], desk: Desk): Promise<Facts>;
  /** The fragments that follow the cache point. */
  choose(mail: Mail, turns: readonly Turn[], desk: Desk): Promise<Fragment[]>;
}

/** Everything that `prompt_sha` covers. */
export interface PromptContent {
  fragments: readonly Fragment[];
  wording: object;
  /** Each tool's JSON Schema, by its name. */
  schemas: Record<string, Record<string, unknown>>;
}

export function toolOf<T>(words: { name: string; description: string }, input: z.ZodMiniType<T>): Tool<T> {
  // Nova refuses any other key at the top.
  const { type, properties, required } = z.toJSONSchema(input, {
    override: ({ jsonSchema }) => {
      if (jsonSchema.prefixItems && jsonSchema.maxItems !== undefined) delete jsonSchema.items;
    },
  });
  return { name: words.name, description: words.description, input, schema: { type, properties, required } };
}

export function contentOf(prompt: Pick<Prompt, 'fragments' | 'tool' | 'transcribeTool'>): PromptContent {
  const { fragments, tool, transcribeTool } = prompt;
  return {
    fragments,
    wording: WORDING,
    schemas: { [tool.name]: tool.schema, [transcribeTool.name]: transcribeTool.schema },
  };
}

/** Keys are not sorted: a model writes top-down, so a moved property is another prompt. */
export function promptSha({ fragments, wording, schemas }: PromptContent): string {
  return sha(JSON.stringify([fragments, wording, schemas]));
}

export function loadPrompt(compiled: CompiledPrompt): Prompt {
  const { version, fragments } = compiled;
  const tools = { tool: toolOf(WORDING.record, Answer), transcribeTool: toolOf(WORDING.transcribe, Transcript) };
  const actual = promptSha(contentOf({ fragments, ...tools }));
  const warning = `The prompt's hash is ${actual}, but version ${version} is ${compiled.sha}. Run "freight-intake prompt release".`;
  const select = selector(fragments);
  let findFacts: ReturnType<typeof factFinder> | undefined;

  async function facts(mail: Mail, turns: readonly Turn[], desk: Desk): Promise<Facts> {
    findFacts ??= factFinder(fragments, triggersOnLanguage(fragments) ? await loadLanguageOf() : undefined);
    return findFacts(mail, turns, desk);
  }

  return {
    version,
    sha: actual,
    ...(actual === compiled.sha ? {} : { warning }),
    fragments,
    system: joinTexts(inSendingOrder(fragments).filter(isBase)),
    ...tools,
    facts,
    choose: async (mail, turns, desk) => select(await facts(mail, turns, desk)),
  };
}
