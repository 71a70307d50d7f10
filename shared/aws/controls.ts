import type { S3Client } from '@aws-sdk/client-s3';
import type { Directory } from '../domain/directory.ts';
import { sha } from '../pipeline/hash.ts';
import { CUSTOMERS_KEY, REVIEW_KEY } from '../pipeline/keys.ts';
import type { Controls } from '../pipeline/services.ts';
import { getBytes } from './s3.ts';

const FRESH_MS = 10_000;

/** Without the directory, strangers would be booked, so messages wait until it is mended. */
export class BrokenDirectory extends Error {
  override name = 'BrokenDirectory';
}

/** Reads the brake and the customer directory from the bucket, at most every ten seconds. */
export function bucketControls(s3: S3Client, bucket: string, alwaysReview: boolean): () => Promise<Controls> {
  let cached: { controls: Promise<Controls>; until: number } | undefined;
  let parsed: { sha: string; directory: Directory } | undefined;

  async function directoryIn(bytes: Uint8Array): Promise<Directory> {
    const hash = sha(bytes);
    if (parsed?.sha === hash) return parsed.directory;
    const { readDirectory } = await import('../reading/customers.ts');
    try {
      parsed = { sha: hash, directory: await readDirectory(bytes) };
      return parsed.directory;
    } catch (cause) {
      throw new BrokenDirectory(`${CUSTOMERS_KEY} cannot be read as a customer directory.`, { cause });
    }
  }

  async function load(): Promise<Controls> {
    const [brake, customers] = await Promise.all([REVIEW_KEY, CUSTOMERS_KEY].map((key) => getBytes(s3, bucket, key)));
    // A brake that was meant to be on must hold, however it was spelled.
    const braked = brake !== undefined && new TextDecoder().decode(brake).trim().toLowerCase() !== 'off';
    return { review: alwaysReview || braked, directory: customers && (await directoryIn(customers)) };
  }

  return () => {
    if (!cached || Date.now() >= cached.until) {
      cached = { controls: load(), until: Date.now() + FRESH_MS };
      cached.controls.catch(() => {
        cached = undefined;
      });
    }
    return cached.controls;
  };
}
