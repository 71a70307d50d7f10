import * as z from 'zod/mini';
import { Rejection, Result } from '../../shared/domain/result.ts';
import { Message } from '../../shared/reading/arrival.ts';

/** As `input`, a schema allows further fields, which any release may add. */
const schemaOf = (type: z.ZodMiniType, title: string) => ({ title, ...z.toJSONSchema(type, { io: 'input' }) });

/** What docs/schemas/ holds, and what the Athena table is made from. */
export const JSON_SCHEMAS = {
  message: schemaOf(Message, 'A message for freight-intake'),
  result: schemaOf(Result, 'A result of freight-intake'),
  rejection: schemaOf(Rejection, 'A message that freight-intake could not process'),
};
