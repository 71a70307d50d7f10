import type { LanguageOf } from '../domain/facts.ts';

/** Its tables are large, so it is loaded only for a prompt that triggers on a language. */
export async function loadLanguageOf(): Promise<LanguageOf> {
  const { eld } = await import('eld/extrasmall');
  return (text) => eld.detect(text).language || undefined;
}
