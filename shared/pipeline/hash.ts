import { createHash } from 'node:crypto';

/** The first hex digits of SHA-256. */
export function sha(content: string | Uint8Array, digits = 12): string {
  return createHash('sha256').update(content).digest('hex').slice(0, digits);
}

/** A name that is safe in a key, made from values that may come from outside. */
export function nameFor(...values: unknown[]): string {
  return sha(JSON.stringify(values), 32);
}
