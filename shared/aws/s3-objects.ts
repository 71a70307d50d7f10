import type { Readable } from 'node:stream';
import { GetObjectCommand, HeadObjectCommand, type S3Client } from '@aws-sdk/client-s3';
import type { Objects, S3Ref } from '../reading/arrival.ts';
import { statusOf } from './log.ts';

/** The errors that the reference itself causes. Any other, denied access too, is ours: the message must wait. */
const BAD_REFERENCE = new Set(['NoSuchKey', 'NoSuchVersion', 'MethodNotAllowed', 'InvalidArgument', 'KeyTooLongError']);

/** Follows references only into `places`, each written `s3://bucket/prefix/`. */
export function s3Objects(s3: S3Client, places: string[]): Objects {
  function allowed({ bucket, key }: S3Ref): boolean {
    if (key === '' || bucket.includes('/') || key.split('/').includes('..')) return false;
    return places.some((place) => `s3://${bucket}/${key}`.startsWith(place.endsWith('/') ? place : `${place}/`));
  }

  return {
    async pin(ref) {
      if (ref.versionId || !allowed(ref)) return ref;
      try {
        const { VersionId } = await s3.send(new HeadObjectCommand({ Bucket: ref.bucket, Key: ref.key }));
        return VersionId && VersionId !== 'null' ? { ...ref, versionId: VersionId } : ref;
      } catch (error) {
        if (statusOf(error) === 404 || statusOf(error) === 400) return ref;
        throw error;
      }
    },

    async read(ref, maxBytes) {
      if (!allowed(ref)) return { why: 'it lies outside the places in S3 that this environment may read' };
      try {
        const get = new GetObjectCommand({ Bucket: ref.bucket, Key: ref.key, VersionId: ref.versionId });
        const { Body, ContentLength = 0 } = await s3.send(get);
        if (ContentLength <= maxBytes) return (await Body?.transformToByteArray()) ?? new Uint8Array();
        (Body as Readable).destroy();
        return { why: `it has ${ContentLength} bytes, and the limit is ${maxBytes}` };
      } catch (error) {
        const { name } = error as Error;
        if (BAD_REFERENCE.has(name)) return { why: 'there is no such object in S3' };
        if (name === 'InvalidObjectState') return { why: 'it is archived in S3, and must be restored first' };
        throw error;
      }
    },
  };
}
