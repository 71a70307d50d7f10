import { Message } from './arrival.ts';
import { timestampOf } from './timestamp.ts';

type Fields = Record<string, unknown>;

const TEXT_FIELDS = ['id', 'received_at', 'from', 'subject', 'body', 'thread_id'] as const;
const MISNAMED_BODY = /^(?:body.*|.*body|text|html|content|message|attachments?|files)$/i;

export const EMPTY = 'The message is empty. Send a "body" or at least one attachment.';

export function isObject(value: unknown): value is Fields {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function parseJson(text: string): { json: unknown } | { rejected: string } {
  try {
    return { json: JSON.parse(text.trim()) };
  } catch (error) {
    // The parser's own message quotes the sender's text.
    const position = /at position (\d+)/.exec(String(error))?.[1];
    const where = position ? ` at character ${position}` : '';
    return {
      rejected: `The message is not valid JSON${where}. Send one complete object, with quotes and line breaks escaped.`,
    };
  }
}

/** Our JSON as upstream systems really write it, brought to one spelling. */
export function messageOf(json: unknown): { message: Message } | { rejected: string } {
  if (!isObject(json))
    return { rejected: 'The JSON is not an object. Send one object with a "body" for each message.' };
  const message: Message = {};
  for (const field of TEXT_FIELDS) {
    const value = spelled(field, json[field] ?? '');
    if (typeof value !== 'string') return { rejected: `"${field}" must be a string.` };
    if (value.trim()) message[field] = value;
  }
  if (message.received_at) {
    message.received_at = timestampOf(message.received_at);
    if (!message.received_at)
      return { rejected: '"received_at" is not a time. Write it like 2027-01-04T08:12:00+01:00.' };
  }
  const attachments = json.attachments ?? [];
  if (!Array.isArray(attachments)) return { rejected: '"attachments" must be a list of { "name", "base64" or "s3" }.' };
  if (attachments.length > 0) message.attachments = attachments.map(attachmentOf);

  // Read by its subject alone, such a message would lose its order.
  const misnamed = Object.keys(json).some((key) => !(key in Message.shape) && MISNAMED_BODY.test(key) && json[key]);
  if (misnamed && !message.body)
    return { rejected: 'The text must be in a field named "body", and files in "attachments".' };
  return message.body || message.subject || message.attachments ? { message } : { rejected: EMPTY };
}

function spelled(field: (typeof TEXT_FIELDS)[number], value: unknown): unknown {
  if (typeof value !== 'number' || field === 'body') return value;
  if (field !== 'received_at') return String(value);
  const milliseconds = value < 1e10 ? value * 1000 : value;
  return milliseconds >= 1e12 && milliseconds < 1e13 ? new Date(milliseconds).toISOString() : String(value);
}

/** A malformed attachment keeps what it can, and is found unreadable later: the order may still be in the body. */
function attachmentOf(json: unknown): Record<string, string> {
  const fields = isObject(json) ? json : { s3: json };
  return Object.fromEntries(
    ['name', 'base64', 's3'].flatMap((key) => (typeof fields[key] === 'string' ? [[key, fields[key]]] : [])),
  );
}
