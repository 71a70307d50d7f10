import { codesOf, type Result } from '../domain/result.ts';
import type { Expected } from '../domain/scoring.ts';
import { UNSCORED } from '../domain/scoring-fields.ts';
import { CUSTOMERS_KEY } from '../pipeline/keys.ts';
import { keptOf, type Reach, resultOf } from '../pipeline/lookup.ts';
import { type S3Ref, s3RefOf } from '../reading/arrival.ts';
import { LIMITS } from '../reading/limits.ts';
import type { CaseFile, CaseMessage } from './cases.ts';

/** These come from the queue and the brake. A case is judged without either. */
const CIRCUMSTANCES = ['stale', 'review'];

/** A result as a label. */
function labelOf({ action, intent, reasons, orders }: Result): Expected {
  const codes = codesOf(reasons).filter((code) => !CIRCUMSTANCES.includes(code));
  return {
    action: action === 'hold' && codes.length === 0 ? 'book' : action,
    intent,
    reasons: codes,
    orders: JSON.parse(JSON.stringify(orders, (key, value) => (UNSCORED.has(key) ? undefined : value))),
  };
}

/** The message with all that it points to in S3, so that the case outlives those objects. */
async function messageOf({ id, result_id, received_at }: Result, { store, objects }: Reach): Promise<CaseMessage> {
  const { content, versions } = (await keptOf(result_id, store))?.arrival ?? {};
  if (!content) throw new Error(`The message of ${result_id} has been forgotten or has expired.`);
  async function fetched(ref: S3Ref): Promise<string> {
    const bytes = await objects.read(ref, LIMITS.unpackedBytes);
    if ('why' in bytes) throw new Error(`s3://${ref.bucket}/${ref.key} was not read: ${bytes.why}.`);
    return Buffer.from(bytes).toString('base64');
  }
  if ('file' in content) return { id, received_at, file: content.file };
  if ('object' in content) {
    return {
      id,
      received_at,
      file: { name: content.object.key.split('/').at(-1), base64: await fetched(content.object) },
    };
  }
  const attachments = content.message.attachments?.map(async ({ s3 = '', ...attachment }) => {
    const ref = s3RefOf(s3);
    if (!ref) return attachment;
    return {
      name: attachment.name ?? ref.key.split('/').at(-1),
      base64: await fetched({ ...ref, versionId: versions?.[s3] }),
    };
  });
  return { ...content.message, id, received_at, attachments: attachments && (await Promise.all(attachments)) };
}

/** A stored result as a case, with the earlier messages that it drew on. Its label is the result, not yet corrected. */
export async function caseFrom(result: Result, reach: Reach): Promise<CaseFile> {
  const ids = new Set([...(result.provenance.turns ?? []), ...result.relates_to]);
  const related = (await Promise.all([...ids].map((id) => resultOf(id, reach.store)))).flatMap((other) => other ?? []);
  related.sort((a, b) => Date.parse(a.received_at) - Date.parse(b.received_at));
  const earlier = await Promise.all(related.map((other) => messageOf(other, reach)));
  return {
    desk: reach.desk,
    customers: await reach.store.get(CUSTOMERS_KEY),
    earlier: earlier.length > 0 ? earlier : undefined,
    message: await messageOf(result, reach),
    expected: labelOf(result),
  };
}
