import type { Finding } from './findings.ts';
import type { Settings } from './select.ts';

/** A draft that asks what is missing or in doubt. Every word of it is the prompt's own: none is the model's or the sender's. */
export function replyTo(
  findings: readonly Finding[],
  locale: string | undefined,
  { ask, sets }: Settings,
  deskName: string,
): string | undefined {
  if (findings.some(({ code }) => code === 'suspicious')) return undefined;
  const topics = [...new Set(findings.flatMap(({ topic }) => (topic && ask[topic] ? topic : [])))].slice(
    0,
    sets.max_questions,
  );
  if (topics.length === 0) return undefined;
  const wanted = locale?.split('-')[0] ?? 'en';
  const language = [...topics, 'opening' as const].every((topic) => ask[topic]?.[wanted]) ? wanted : 'en';
  const questions = topics.map((topic) => `- ${ask[topic]?.[language]}`).join('\n');
  const closing = [ask.closing?.[language], deskName].filter(Boolean).join('\n');
  return [ask.opening?.[language], questions, closing].filter(Boolean).join('\n\n');
}
