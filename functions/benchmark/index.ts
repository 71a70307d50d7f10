import { COMPILED_PROMPT } from '../../shared/prompts/prompt.generated.ts';
import { createHandler } from './handler.ts';
import { buildServices } from './services.ts';

export const handler = createHandler(buildServices(COMPILED_PROMPT));
