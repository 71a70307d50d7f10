const HEADER = /^([\w-]+):/;
const SIGNED_ENTITY = /^content-type:\s*multipart\/signed/i;
const TRANSPORT_HEADERS = ['message-id', 'mime-version', 'received', 'return-path', 'content-type'];
const HTML_START = /^\s*(?:<\?xml[^>]*>\s*)?<(?:!doctype html|!--|(?:html|head|meta|style|body|div|p|table)[\s>])/i;
const HTML_TAG = /<\/(?:html|body|div|p|table|td|li|span|font|b|strong|s|del|strike)>|<br ?\/?>/i;

export function bufferOf(bytes: Uint8Array): Buffer {
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
}

/** The start of a file, a character for each byte. */
export function headOf(bytes: Uint8Array, length = 65_536): string {
  return bufferOf(bytes).toString('latin1', 0, length);
}

export function isText(bytes: Uint8Array): boolean {
  const isUtf16 = /^(?:\xff\xfe|\xfe\xff)/.test(headOf(bytes, 2));
  return isUtf16 || bytes.subarray(0, 8192).every((byte) => byte > 8);
}

/** The names of the headers if the text is a raw mail. A pasted "From: … Sent: …" block is none. */
export function mailHeadersOf(text: string): string[] | undefined {
  const start = text.slice(0, 65_536).replace(/^(?:\ufeff|\xef\xbb\xbf)?\s*(?:From \S+ .*\r?\n)?/, '');
  if (!HEADER.test(start)) return undefined;
  const lines = (start.split(/\r?\n\r?\n/, 1)[0] ?? '').split('\n').filter((line) => /^\S/.test(line));
  const names = lines.flatMap((line) => HEADER.exec(line)?.[1]?.toLowerCase() ?? []);
  const has = (name: string): boolean => names.includes(name);
  if (SIGNED_ENTITY.test(start)) return names;
  if (TRANSPORT_HEADERS.some(has) && ['from', 'subject', 'mime-version'].some(has)) return names;
  // "From: Hamburg, To: Lille" is an order, and a mail parser would drop every line that it does not know.
  const isPlainMail = lines.every((line) =>
    /^(?:from:.*@|(?:to|cc|reply-to|date|subject|in-reply-to|references|x-[\w-]+):)/i.test(line),
  );
  return isPlainMail && has('from') && has('subject') ? names : undefined;
}

/** A mailbox export holds many mails, each after a "From " line. */
export function mailsIn(bytes: Uint8Array): Uint8Array[] {
  if (headOf(bytes, 5) !== 'From ' || !mailHeadersOf(headOf(bytes))) return [bytes];
  const mails = headOf(bytes, bytes.length).split(/(?<=\n)(?=From \S+ +\w{3} \w{3} .*\r?\n[\w-]+:)/);
  return mails.map((mail) => Buffer.from(mail, 'latin1'));
}

export function isHtmlPage(text: string): boolean {
  return HTML_START.test(text);
}

export function hasHtml(text: string): boolean {
  return isHtmlPage(text) || HTML_TAG.test(text);
}

/** Whether a text is meant as JSON, valid or not. A chat log that opens with "[08:12]" is not. */
export function isMeantAsJson(text: string): boolean {
  return /^\s*(?:\{(?!\\rtf|[\w ]+\}\s*\S)|\[\s*(?:[{\]"]|$)|"\{\s*\\|(?:null|""|\[[\d\s,]*\])\s*$)/.test(text);
}
