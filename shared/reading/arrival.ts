import * as z from 'zod/mini';
import type { Mail } from '../domain/mail.ts';

const text = z.optional(z.string());

/** A message as upstream systems write it. */
export const Message = z.object({
  id: text,
  received_at: text,
  from: text,
  subject: text,
  body: text,
  thread_id: text,
  attachments: z.optional(z.array(z.object({ name: text, base64: text, s3: text }))),
});

/** A dispatcher's word on a result. */
export const Resolution = z.object({
  resolve: z.string().check(z.regex(/^[0-9a-f]{32}$/)),
  outcome: z.enum(['entered', 'dismissed', 'wrong']),
  note: text,
});

export type Message = z.infer<typeof Message>;
export type Resolution = z.infer<typeof Resolution>;

export interface S3Ref {
  bucket: string;
  key: string;
  versionId?: string;
}

export function s3RefOf(url: string): S3Ref | undefined {
  const [, bucket, key] = /^s3:\/\/([^/]+)\/(.+)$/i.exec(url.trim()) ?? [];
  return bucket && key ? { bucket, key } : undefined;
}

/** Reads the places in S3 that the environment allows. */
export interface Objects {
  /** Fixes the version that every retry will read. Gives `ref` back if the object has none or cannot be reached. */
  pin(ref: S3Ref): Promise<S3Ref>;
  /** Gives a reason in place of bytes if the place is not allowed, or the object is missing or above `maxBytes`. */
  read(ref: S3Ref, maxBytes: number): Promise<Uint8Array | { why: string }>;
}

/** For a run outside an environment. */
export const NO_OBJECTS: Objects = {
  pin: async (ref) => ref,
  read: async () => ({ why: 'it is in S3, which is read only by a deployed environment' }),
};

/** One message out of its envelopes, not yet read. It is plain JSON, and is kept as it stands. */
export interface Arrival {
  /** Our JSON, or a file of any kind (raw mail, text, a bare attachment) in place or in S3. */
  content: { message: Message } | { file: { name?: string; base64: string } } | { object: S3Ref };
  /** Whether an id, a date or an object version tells it from another message with the same words. */
  identified: boolean;
  /** When its envelope says that it was sent on. */
  sentAt?: string;
  failedVerdicts?: Mail['failedVerdicts'];
  /** The version of each `s3://` attachment, by its URL. */
  versions?: Record<string, string>;
}

/** What a queue message or a file turns out to hold. */
export type Unwrapped = { arrival: Arrival } | { resolution: Resolution } | { rejected: string };
