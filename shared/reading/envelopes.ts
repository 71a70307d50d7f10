import * as z from 'zod/mini';

const text = z.nullish(z.string());
const verdict = z.nullish(z.object({ status: text }));
const bucket = z.object({ name: z.string() });

/** What AWS services put around a message, as far as it matters here. */
export const Sns = z.object({ Type: z.literal('Notification'), Message: z.string(), Subject: text, Timestamp: text });

export const EventBridge = z.object({ 'detail-type': z.string(), source: text, time: text, detail: z.unknown() });

export const EventBridgeObject = z.object({ bucket, object: z.object({ key: z.string(), 'version-id': text }) });

export const Ses = z.object({
  notificationType: z.literal('Received'),
  mail: z.object({ messageId: text, timestamp: text }),
  receipt: z.object({
    action: z.nullish(z.object({ bucketName: text, objectKey: text })),
    dmarcVerdict: verdict,
    virusVerdict: verdict,
  }),
  content: text,
});

export const S3Event = z.object({
  Records: z.array(
    z.object({
      eventName: text,
      eventTime: text,
      s3: z.object({ bucket, object: z.object({ key: z.string(), versionId: text }) }),
    }),
  ),
});

export const ExtendedClient = z.tuple([
  z.string().check(z.endsWith('S3Pointer')),
  z.object({ s3BucketName: z.string(), s3Key: z.string() }),
]);

export type EventBridge = z.infer<typeof EventBridge>;
export type Ses = z.infer<typeof Ses>;
export type S3Event = z.infer<typeof S3Event>;
