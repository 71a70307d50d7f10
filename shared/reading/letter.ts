import type { Mail } from '../domain/mail.ts';

export interface Attachment {
  name?: string;
  /** The id by which an HTML body shows it. */
  contentId?: string;
  /** Its unpacked size, where that is known beforehand. */
  size?: number;
  /** Fetches or unpacks it, once the limits allow. Throws `Unreadable`. */
  open(): Promise<Uint8Array | Letter>;
}

/** A mail of any format, parsed, with its attachments still closed. */
export interface Letter {
  id?: string;
  /** ISO 8601 in its own offset. */
  date?: string;
  from?: string;
  subject?: string;
  text?: string;
  html?: string;
  threadKeys?: string[];
  failedVerdicts?: Mail['failedVerdicts'];
  attachments: Attachment[];
}

export function fromLine(name?: string, address?: string): string | undefined {
  return name && address && name !== address ? `${name} <${address}>` : address || name || undefined;
}

/** The id and the thread keys of a mail, from its Message-ID, In-Reply-To and References. */
export function idsOf(messageId = '', inReplyTo = '', references = ''): Pick<Letter, 'id' | 'threadKeys'> {
  const [id, parent, root] = [messageId, inReplyTo, references].map(
    (header) => (/<([^<>\s]+)>/.exec(header) ?? /^\s*([^<>\s]+)/.exec(header))?.[1],
  );
  return { id, threadKeys: [...new Set([root, parent, id])].filter((key) => key !== undefined) };
}
