import { Readable } from 'node:stream';
import { describe, expect, it } from 'vitest';
import { bucketControls } from '../../../shared/aws/controls.ts';
import { s3Store } from '../../../shared/aws/s3.ts';
import { s3Objects } from '../../../shared/aws/s3-objects.ts';

const failure = (name, httpStatusCode) => Object.assign(new Error(), { name, $metadata: { httpStatusCode } });
const object = (text) => ({
  ContentLength: text.length,
  Body: Object.assign(Readable.from([]), { transformToByteArray: async () => Buffer.from(text) }),
});

/** An S3 client that gives these replies in turn. */
function s3With(...replies) {
  const inputs = [];
  async function send({ input }) {
    const reply = replies[inputs.push(input) - 1];
    if (reply instanceof Error) throw reply;
    return reply;
  }
  return { inputs, send };
}

describe('the store on S3', () => {
  it('tries a write again that met another under way, and learns who won', async () => {
    const conflict = failure('ConditionalRequestConflict', 409);
    expect(await s3Store(s3With(conflict, {}), 'b').putIfAbsent('k', 'v')).toBe(true);
    expect(await s3Store(s3With(conflict, failure('PreconditionFailed', 412)), 'b').putIfAbsent('k', 'v')).toBe(false);
    await expect(s3Store(s3With(...Array(4).fill(conflict)), 'b').putIfAbsent('k', 'v')).rejects.toBe(conflict);
  });

  it.each([failure('AccessDenied', 403), failure('NoSuchBucket', 404)])(
    'never takes $name for a missing key',
    async (error) => {
      await expect(s3Store(s3With(error), 'b').get('k')).rejects.toBe(error);
    },
  );

  it('lists past the first page', async () => {
    const s3 = s3With({ Contents: [{ Key: 'f/a' }], NextContinuationToken: 'more' }, { Contents: [{ Key: 'f/b' }] });
    expect(await s3Store(s3, 'b').list('f/')).toEqual(['f/a', 'f/b']);
    expect(s3.inputs[1].ContinuationToken).toBe('more');
  });
});

describe('an s3:// reference', () => {
  const places = ['s3://mail/raw'];
  const ref = { bucket: 'mail', key: 'raw/a.eml' };

  it.each([
    ['mail', 'raw-private/a'],
    ['mail', 'raw/../private/a'],
    ['mail-2', 'raw/a'],
    ['mail/raw', 'a'],
  ])('to %s, %s is not followed', async (bucket, key) => {
    const s3 = s3With();
    const objects = s3Objects(s3, places);
    expect(await objects.read(await objects.pin({ bucket, key }), 100)).toEqual({
      why: expect.stringMatching('outside'),
    });
    expect(s3.inputs).toEqual([]);
  });

  it('is read in the version that was pinned, whatever has overwritten it', async () => {
    const s3 = s3With({ VersionId: 'first' }, object('order'));
    const objects = s3Objects(s3, places);
    await objects.read(await objects.pin(ref), 100);
    expect(s3.inputs[1].VersionId).toBe('first');
  });

  it('gives a reason for a missing or oversized object, but waits while access is denied', async () => {
    const read = (reply) => s3Objects(s3With(reply), places).read(ref, 3);
    expect(await read(failure('NoSuchKey', 404))).toEqual({ why: 'there is no such object in S3' });
    expect(await read(object('order'))).toEqual({ why: 'it has 5 bytes, and the limit is 3' });
    await expect(read(failure('AccessDenied', 403))).rejects.toMatchObject({ name: 'AccessDenied' });
  });
});

describe('the brake', () => {
  const missing = failure('NoSuchKey', 404);

  it.each([
    ['on', false, true],
    ['yes please', false, true],
    ['\uFEFFOFF\r\n', false, false],
    ['off', true, true],
  ])('switched %j with the setting %s holds bookings: %s', async (text, setting, review) => {
    expect(await bucketControls(s3With(object(text), missing), 'b', setting)()).toEqual({ review });
  });

  it('is read again at once after a failure', async () => {
    const controls = bucketControls(s3With(failure('SlowDown', 503), missing, missing, missing), 'b', false);
    await expect(controls()).rejects.toMatchObject({ name: 'SlowDown' });
    expect(await controls()).toEqual({ review: false });
  });
});
