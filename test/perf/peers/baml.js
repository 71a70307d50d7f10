import { b } from './dist/baml_client/index.ts';
import { handlerFor, rules } from './job.js';

export const handler = handlerFor((text) => b.Read(rules, text));
