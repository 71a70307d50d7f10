import { readFile } from 'node:fs/promises';
import type * as z from 'zod/mini';
import { toDotPath } from 'zod/v4/core';
import { jsonTextOf } from '../reading/text.ts';

/** A file or an argument that the user must mend. */
export class BadInput extends Error {
  override name = 'BadInput';
}

/** Reads JSON of a known shape. The error names places in the file and quotes none of it. */
export function parseFile<T>(schema: z.ZodMiniType<T>, text: string, complaint: string): T {
  let value: unknown;
  try {
    value = JSON.parse(text.trimStart());
  } catch {
    throw new BadInput(`${complaint}: it is not valid JSON.`);
  }
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  const problems = parsed.error.issues.slice(0, 3).map((issue) => {
    const place = toDotPath(issue.path) || 'the whole';
    if (issue.code === 'invalid_format') return `${place} must be ${issue.message}`;
    if (issue.code === 'invalid_value') return `${place} must be ${issue.values.join(' or ')}`;
    return issue.code === 'invalid_type' ? `${place} must be given, as ${issue.expected}` : `${place} is not valid`;
  });
  throw new BadInput(`${complaint}: ${problems.join('; ')}.`);
}

/** The text of a JSON file. It is empty for any other file. */
export async function readText(path: string): Promise<string> {
  const bytes = await readFile(path).catch(({ code }: NodeJS.ErrnoException) => {
    throw new BadInput(code === 'ENOENT' ? `There is no file ${path}.` : `${path} cannot be read (${code}).`);
  });
  const text = await jsonTextOf(bytes).catch(({ message }: Error) => {
    throw new BadInput(`${path} cannot be read: ${message}.`);
  });
  return text ?? '';
}
