import type * as z from 'zod/mini';
import type { Picture } from '../domain/mail.ts';
import type { Provenance } from '../domain/result.ts';

/** A forced tool. `schema` is made from `input`, once. */
export interface Tool<T> {
  name: string;
  description: string;
  input: z.ZodMiniType<T>;
  schema: Record<string, unknown>;
}

export interface Question<T> {
  messageId: string;
  /** Tool and system text are the cached prefix. */
  tool: Tool<T>;
  system: string;
  /** The user turn. */
  text: string;
  pictures: Picture[];
}

export type Usage = Pick<
  Provenance,
  | 'request_sha'
  | 'request_id'
  | 'raw_answer'
  | 'stop_reason'
  | 'attempts'
  | 'schema_violations'
  | 'input_tokens'
  | 'output_tokens'
  | 'cache_read_tokens'
  | 'cache_write_tokens'
  | 'latency_ms'
  | 'cost_usd'
>;

/** An answer, or why this message will never get one. */
export type Reading<T> = { usage: Usage } & (
  | { answer: T }
  | { answer?: undefined; failure: { code: 'extraction_failed' | 'unreadable_attachment'; message: string } }
);

export interface Model {
  id: string;
  /** Whether it reads scans and photos. */
  sees: boolean;
  /** The Converse body as it would be sent, and the hash of its bytes. */
  request<T>(question: Question<T>): { request: unknown; request_sha: string };
  /** Throws for a fault that is not the message's, such as throttling or denied access: the message must then wait. */
  ask<T>(question: Question<T>, signal?: AbortSignal): Promise<Reading<T>>;
}
