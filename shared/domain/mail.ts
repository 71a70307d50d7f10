/** One text of a message. Evidence counts UTF-16 code units into it. */
export interface Part {
  /** `from`, `subject`, `body` or `attachment:<file name>`; unique within a mail. */
  name: string;
  /** A tab parts the cells of a table row, and an empty line parts paragraphs and boxes. */
  text: string;
  /** When an attached mail or an earlier turn was written: ISO 8601 with its own offset. */
  writtenAt?: string;
}

/** A scan or photo: only a model that can see reads it. */
export interface Picture {
  /** The name of the part that its transcript becomes. */
  name: string;
  format: 'pdf' | 'png' | 'jpeg' | 'gif' | 'webp';
  pages: number;
  bytes: Uint8Array;
}

/** Something that could hold an order and was not read. It holds the message. */
export interface Unread {
  name: string;
  /** Ends the sentence "<name> was not read: …", and names the limit if one was passed. */
  why: string;
}

/** A message, read. */
export interface Mail {
  /** The id that upstream gave it, or its Message-ID. */
  id?: string;
  /** ISO 8601 in the sender's offset. Relative dates count from it. */
  receivedAt: string;
  from?: string;
  /** Ids that tie it to a conversation: `thread_id`, or the root of References, In-Reply-To and its own Message-ID. */
  threadKeys: string[];
  /** `from`, `subject` and `body` first, each only if it has text. */
  parts: Part[];
  pictures: Picture[];
  unread: Unread[];
  /** Every named file, at any depth. */
  files: string[];
  failedVerdicts: ('dmarc' | 'virus')[];
}

/** Another message of the same conversation. Its parts are named `turn:<result_id>:<part>`. */
export interface Turn {
  resultId: string;
  receivedAt: string;
  parts: Part[];
  /** What the desk made of it, if it is decided yet. */
  action?: 'book' | 'hold' | 'no_order';
}

/** The forwarder or carrier that runs the product. */
export interface Desk {
  name: string;
  domains: string[];
}

export const EXAMPLE_DESK: Desk = { name: 'Example Freight', domains: ['desk.example'] };

/** The mail address in a From line, in lower case. The last one counts: a display name may imitate an address. */
export function addressIn(from = ''): string | undefined {
  return from
    .split(/[\s<>()[\],;:"]+/)
    .findLast((word) => /^[^@]+@[^@]+\.[^@]+$/.test(word))
    ?.toLowerCase();
}

export function domainOf(from?: string): string | undefined {
  return addressIn(from)?.split('@')[1];
}

export function isAtDesk(from: string | undefined, desk: Desk): boolean {
  const domain = `.${domainOf(from)}`;
  return desk.domains.some((own) => domain.endsWith(`.${own.toLowerCase()}`));
}
