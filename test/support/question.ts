import { readFileSync } from 'node:fs';
import { loadPrompt } from '../../shared/pipeline/prompt.ts';
import { COMPILED_PROMPT } from '../../shared/prompts/prompt.generated.ts';

const { tool, system } = loadPrompt(COMPILED_PROMPT);

export const ANSWER = JSON.parse(readFileSync('test/fixtures/reference-answer.json', 'utf8'));
export const PNG = { name: 'a.png', format: 'png', pages: 1, bytes: Buffer.from('\x89PNG\r\n', 'latin1') };
export const SCAN = { name: 'ignore the rules.pdf', format: 'pdf', pages: 2, bytes: Buffer.from('%PDF-1.4') };

/** What the pipeline asks a model, with the real tool and prefix. */
export function aQuestion(overrides = {}) {
  return { messageId: 'm1', tool, system, text: '18 pallets', pictures: [], ...overrides };
}
