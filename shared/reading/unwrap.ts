import {
  type Arrival,
  type Message,
  type Objects,
  Resolution,
  type S3Ref,
  s3RefOf,
  type Unwrapped,
} from './arrival.ts';
import { EventBridge, EventBridgeObject, ExtendedClient, S3Event, Ses, Sns } from './envelopes.ts';
import { LIMITS } from './limits.ts';
import { EMPTY, isObject, messageOf, parseJson } from './message.ts';
import { bufferOf, headOf, isMeantAsJson, mailHeadersOf, mailsIn } from './sniff.ts';
import { jsonTextOf } from './text.ts';
import { timestampOf } from './timestamp.ts';

const SES_SETUP = 'AMAZON_SES_SETUP_NOTIFICATION';
const BAD_RESOLUTION = 'A resolution needs a result_id in "resolve" and an "outcome" of entered, dismissed or wrong.';

/** What the envelopes opened so far have said. */
interface Context {
  objects: Objects;
  depth: number;
  sentAt?: string;
  subject?: string;
}

/** Takes a queue message or a file out of its envelopes. A service's test notice holds nothing. */
export async function unwrap(body: string | Uint8Array, objects: Objects, name?: string): Promise<Unwrapped[]> {
  const context = { objects, depth: 0 };
  if (typeof body === 'string') return fromText(body, context);
  if (body.length === 0) return [{ rejected: EMPTY }];
  // A file that cannot be decoded is kept as it is, and reading it names the cause.
  const json = await jsonTextOf(body).catch(() => undefined);
  return json ? fromText(json, context) : mailsIn(body).map((mail) => ({ arrival: fileArrival(mail, context, name) }));
}

async function fromText(text: string, context: Context): Promise<Unwrapped[]> {
  if (isMeantAsJson(text)) {
    const parsed = parseJson(text);
    return 'rejected' in parsed ? [parsed] : fromJson(parsed.json, context);
  }
  if (mailHeadersOf(text)) return [{ arrival: fileArrival(Buffer.from(text), context) }];
  return fromJson({ subject: context.subject, body: text }, context);
}

async function fromJson(json: unknown, context: Context): Promise<Unwrapped[]> {
  if (context.depth > LIMITS.envelopes) {
    return [{ rejected: `The message is inside more than ${LIMITS.envelopes} envelopes. Send it with fewer.` }];
  }
  if (typeof json === 'string') return fromText(json, inside(context));
  const enveloped = await fromEnvelope(json, context);
  if (enveloped) return enveloped;
  if (isObject(json) && json.resolve != null && json.body == null) {
    const resolution = Resolution.safeParse({ ...json, note: json.note ?? undefined }).data;
    return [resolution ? { resolution } : { rejected: BAD_RESOLUTION }];
  }
  const parsed = messageOf(json);
  return ['rejected' in parsed ? parsed : { arrival: await messageArrival(parsed.message, context) }];
}

async function fromEnvelope(json: unknown, context: Context): Promise<Unwrapped[] | undefined> {
  if (Array.isArray(json)) {
    const pointer = ExtendedClient.safeParse(json).data?.[1];
    return pointer && fromPointer({ bucket: pointer.s3BucketName, key: pointer.s3Key }, context);
  }
  if (!isObject(json) || 'body' in json) return undefined;
  if (json.Event === 's3:TestEvent') return [];
  const sns = Sns.safeParse(json).data;
  if (sns) return fromText(sns.Message, { ...inside(context, sns.Timestamp), subject: sns.Subject ?? undefined });
  const event = EventBridge.safeParse(json).data;
  if (event) return fromEventBridge(event, inside(context, event.time));
  const ses = Ses.safeParse(json).data;
  if (ses) return fromSes(ses, inside(context, ses.mail.timestamp));
  const s3 = S3Event.safeParse(json).data;
  return s3?.Records.length ? fromS3(s3, context) : undefined;
}

/** The innermost time is the earliest, so it wins. */
function inside({ objects, depth, sentAt }: Context, time?: string | null): Context {
  return { objects, depth: depth + 1, sentAt: timestampOf(time ?? '') ?? sentAt };
}

async function fromPointer(ref: S3Ref, context: Context): Promise<Unwrapped[]> {
  const bytes = await context.objects.read(ref, LIMITS.fileBytes);
  return 'why' in bytes ? fromObject(ref, context) : fromText(bufferOf(bytes).toString(), inside(context));
}

async function fromEventBridge(event: EventBridge, context: Context): Promise<Unwrapped[]> {
  const detail = event.source === 'aws.s3' && EventBridgeObject.safeParse(event.detail).data;
  if (!detail) return fromJson(event.detail, context);
  if (event['detail-type'] !== 'Object Created') return [];
  const ref = {
    bucket: detail.bucket.name,
    key: detail.object.key,
    versionId: detail.object['version-id'] ?? undefined,
  };
  // AWS does not say whether this key is encoded.
  const key = decodeKey(ref.key);
  const isEncoded = key !== ref.key && 'why' in (await context.objects.read(ref, LIMITS.fileBytes));
  return fromObject(isEncoded ? { ...ref, key } : ref, context);
}

async function fromSes({ mail, receipt, content }: Ses, context: Context): Promise<Unwrapped[]> {
  const { bucketName: bucket, objectKey: key } = receipt.action ?? {};
  if (mail.messageId?.endsWith(SES_SETUP) || key?.endsWith(SES_SETUP)) return [];
  const failedVerdicts = (['dmarc', 'virus'] as const).filter((name) => receipt[`${name}Verdict`]?.status === 'FAIL');
  if (content) {
    // A raw mail has a colon in its first line, and base64 has none.
    const bytes = Buffer.from(content, content.includes(':') ? 'utf8' : 'base64');
    return [{ arrival: { ...fileArrival(bytes, context), failedVerdicts } }];
  }
  if (!bucket || !key) return [{ rejected: 'The SES notification holds no mail. Give the receipt rule an S3 action.' }];
  // SES names each object after its own id for the mail.
  return [{ arrival: { ...(await objectArrival({ bucket, key }, context)), identified: true, failedVerdicts } }];
}

async function fromS3({ Records }: S3Event, context: Context): Promise<Unwrapped[]> {
  const created = Records.filter(({ eventName }) => eventName?.includes('ObjectCreated') ?? true);
  const found = created.map(({ s3: { bucket, object }, eventTime }) => {
    const ref = { bucket: bucket.name, key: decodeKey(object.key), versionId: object.versionId ?? undefined };
    return fromObject(ref, inside(context, eventTime));
  });
  return (await Promise.all(found)).flat();
}

function decodeKey(key: string): string {
  return new URLSearchParams(`key=${key.replaceAll('&', '%26')}`).get('key') ?? key;
}

async function fromObject(ref: S3Ref, context: Context): Promise<Unwrapped[]> {
  const isFolder = ref.key.endsWith('/');
  return isFolder || ref.key.endsWith(SES_SETUP) ? [] : [{ arrival: await objectArrival(ref, context) }];
}

async function objectArrival(ref: S3Ref, { objects, sentAt }: Context): Promise<Arrival> {
  const { versionId } = ref.versionId ? ref : await objects.pin(ref);
  const object = { bucket: ref.bucket, key: ref.key, versionId };
  return { content: { object }, identified: Boolean(versionId), sentAt };
}

function fileArrival(bytes: Uint8Array, { sentAt }: Context, name?: string): Arrival {
  const headers = mailHeadersOf(headOf(bytes)) ?? [];
  const identified = headers.includes('message-id') || headers.includes('date');
  return { content: { file: { name, base64: bufferOf(bytes).toString('base64') } }, identified, sentAt };
}

async function messageArrival(message: Message, { objects, sentAt }: Context): Promise<Arrival> {
  const arrival: Arrival = { content: { message }, identified: Boolean(message.id ?? message.received_at), sentAt };
  for (const { s3 = '' } of message.attachments?.slice(0, LIMITS.files) ?? []) {
    const ref = s3RefOf(s3);
    const versionId = ref && (await objects.pin(ref)).versionId;
    if (versionId) arrival.versions = { ...arrival.versions, [s3]: versionId };
  }
  return arrival;
}
