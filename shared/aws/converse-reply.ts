import type { ContentBlock } from '@aws-sdk/client-bedrock-runtime';
import * as z from 'zod/mini';
import { toDotPath } from 'zod/v4/core';
import english from 'zod/v4/locales/en.js';
import { WORDING } from '../domain/wording.ts';
import type { Tool } from '../pipeline/model.ts';

const MAX_PROBLEMS = 12;

/** The stop reasons after which the model has said all that it meant to. */
const FINISHED = ['tool_use', 'end_turn', 'stop_sequence', 'malformed_tool_use', 'malformed_model_output'];

/** Why nothing in a reply may be used, even if it parses: orders may be missing from it. */
export function whyUnusable(stopReason = ''): string | undefined {
  if (FINISHED.includes(stopReason)) return undefined;
  const ranOut = stopReason === 'max_tokens' || stopReason === 'model_context_window_exceeded';
  return `The model ${ranOut ? 'ran out of tokens' : 'gave no answer'} (${stopReason}).`;
}

/** What the model gave, as JSON text: the tool's input, or the whole content unless that is one call. */
export function rawAnswer(content: ContentBlock[]): string {
  const calls = content.filter((block) => block.toolUse);
  return JSON.stringify(calls.length === 1 ? (calls[0]?.toolUse?.input ?? null) : content);
}

export type Verdict<T> = { answer: T; mended: boolean } | { problems: string[] };

/** Finds the one call of the tool, and holds it to the schema. */
export function verdictOn<T>(content: ContentBlock[], tool: Tool<T>): Verdict<T> {
  const calls = content.flatMap((block) => block.toolUse ?? []);
  if (calls.length !== 1 || calls[0]?.name !== tool.name) return { problems: [WORDING.callTool] };
  let input: unknown = calls[0].input;
  for (let mended = false; ; mended = true) {
    const parsed = z.safeParse(tool.input, input, { error: english().localeError });
    if (parsed.success) return { answer: parsed.data, mended };
    const better = mend(input, parsed.error.issues);
    if (better === undefined) return { problems: parsed.error.issues.slice(0, MAX_PROBLEMS).map(describe) };
    input = better;
  }
}

const describe = ({ path, message }: z.core.$ZodIssue): string => `${toDotPath(path) || 'input'}: ${message}`;

type Container = Record<PropertyKey, unknown>;

/**
 * Models sometimes write a list or an object as a JSON string, or null or "" for what is not stated.
 * Gives a copy without those slips, if there are any.
 */
function mend(input: unknown, issues: z.core.$ZodIssue[]): unknown {
  const root: Container = { input: structuredClone(input) };
  for (const issue of issues) {
    const path = ['input', ...issue.path];
    const key = path.pop() as PropertyKey;
    const parent = path.reduce((container, step) => container[step] as Container, root);
    const value = parent[key];
    const wantsContainer = issue.code === 'invalid_type' && ['array', 'tuple', 'object'].includes(issue.expected);
    if (value === null || value === '') parent[key] = Array.isArray(parent) ? '' : undefined;
    else if (wantsContainer) parent[key] = containerIn(value) ?? value;
  }
  const text = JSON.stringify(root.input);
  return text === undefined || text === JSON.stringify(input) ? undefined : JSON.parse(text);
}

function containerIn(value: unknown): object | undefined {
  if (typeof value !== 'string' || !/^\s*[[{]/.test(value)) return undefined;
  try {
    return JSON.parse(value);
  } catch {
    return undefined;
  }
}
