import { GetObjectCommand, ListObjectsV2Command, PutObjectCommand, S3Client } from '@aws-sdk/client-s3';
import type { Store } from '../pipeline/store.ts';
import { clientOptions } from './client.ts';
import { statusOf } from './log.ts';

const WRITE_ATTEMPTS = 4;

export function s3Client(endpoint = process.env.AWS_ENDPOINT_URL_S3 ?? process.env.AWS_ENDPOINT_URL): S3Client {
  return new S3Client({
    ...clientOptions(),
    endpoint,
    forcePathStyle: endpoint !== undefined,
    // The request's signature already covers the body's SHA-256.
    requestChecksumCalculation: 'WHEN_REQUIRED',
    responseChecksumValidation: 'WHEN_REQUIRED',
  });
}

/** Only a missing key is `undefined`. Denied access and a missing bucket throw. */
export async function getBytes(s3: S3Client, bucket: string, key: string): Promise<Uint8Array | undefined> {
  try {
    const { Body } = await s3.send(new GetObjectCommand({ Bucket: bucket, Key: key }));
    return await Body?.transformToByteArray();
  } catch (error) {
    if (error instanceof Error && error.name === 'NoSuchKey') return undefined;
    throw error;
  }
}

export function s3Store(s3: S3Client, bucket: string): Store {
  return {
    async get(key) {
      const bytes = await getBytes(s3, bucket, key);
      return bytes && new TextDecoder().decode(bytes);
    },

    async putIfAbsent(key, value) {
      // Unless it is told the length of an empty body, the SDK writes a warning to the log.
      const content = { Body: value, ContentType: contentTypeOf(key), ContentLength: Buffer.byteLength(value) };
      const put = { Bucket: bucket, Key: key, IfNoneMatch: '*', ...content };
      for (let attempt = 1; ; attempt++) {
        try {
          await s3.send(new PutObjectCommand(put));
          return true;
        } catch (error) {
          if (statusOf(error) === 412) return false;
          // 409: another write of this key is under way, and may yet fail.
          if (statusOf(error) !== 409 || attempt === WRITE_ATTEMPTS) throw error;
        }
      }
    },

    async list(folder) {
      const keys: string[] = [];
      let token: string | undefined;
      do {
        const page = await s3.send(
          new ListObjectsV2Command({ Bucket: bucket, Prefix: folder, ContinuationToken: token }),
        );
        keys.push(...(page.Contents ?? []).flatMap(({ Key }) => Key ?? []));
        token = page.NextContinuationToken;
      } while (token);
      return keys;
    },
  };
}

function contentTypeOf(key: string): string {
  if (key.endsWith('.json')) return 'application/json';
  return `text/${key.endsWith('.html') ? 'html' : 'plain'}; charset=utf-8`;
}
