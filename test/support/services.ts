import { EXAMPLE_DESK } from '../../shared/domain/mail.ts';
import { sha } from '../../shared/pipeline/hash.ts';
import { loadPrompt } from '../../shared/pipeline/prompt.ts';
import { memoryStore } from '../../shared/pipeline/store.ts';
import { COMPILED_PROMPT } from '../../shared/prompts/prompt.generated.ts';

const prompt = { ...loadPrompt(COMPILED_PROMPT), warning: undefined };
const usage = {
  attempts: 1,
  schema_violations: 0,
  input_tokens: 10,
  output_tokens: 5,
  cache_read_tokens: 0,
  cache_write_tokens: 0,
  latency_ms: 1,
};

/**
 * Services over a memory store. The model gives `answers` in turn and then repeats the last; a function gets the
 * question. `asked` lists the questions.
 */
export function servicesFor(answers, overrides = {}) {
  const asked = [];
  const model = {
    id: 'test-model',
    sees: true,
    request: ({ text }) => ({ request: { text }, request_sha: sha(text) }),
    async ask(question) {
      asked.push(question);
      const given = answers[Math.min(asked.length, answers.length) - 1];
      const answer = question.tool.input.parse(typeof given === 'function' ? await given(question) : given);
      return { answer, usage: { ...usage, raw_answer: JSON.stringify(answer) } };
    },
  };
  return {
    prompt,
    model,
    asked,
    store: memoryStore(),
    objects: { pin: async (ref) => ref, read: async () => ({ why: 'no place in S3 is allowed' }) },
    desk: EXAMPLE_DESK,
    controls: async () => ({ review: false }),
    buildSha: 'test',
    now: () => new Date('2027-01-04T08:00:00Z'),
    live: false,
    ...overrides,
  };
}
