const MB = 1024 * 1024;

/** What one message may hold. Whatever passes a limit is left unread, and holds the message. */
export const LIMITS = {
  /** One mail or file: the most that SES receives. */
  fileBytes: 40 * MB,
  /** All files together, those in archives and attached mails included. */
  unpackedBytes: 150 * MB,
  files: 200,
  /** Mails and archives inside one another. */
  nesting: 5,
  envelopes: 5,
  /** All text together. With the prompt and the answer it fits a context of 200,000 tokens. */
  characters: 300_000,
  /** The source of one HTML page, without embedded images. */
  htmlCharacters: 5_000_000,
  /** Elements inside one another. */
  htmlDepth: 500,
  /** Style rules times the elements that they may apply to, in one page. */
  styleMatches: 500_000,
  rtfCommands: 400_000,
  /** One text, HTML or RTF file, which may embed images. */
  textFileBytes: 10 * MB,
};

/** What one Bedrock request takes. A single picture beyond it would fail the whole call. */
export const PICTURE_LIMITS = {
  image: { count: 20, bytes: 3_750_000 },
  scan: { count: 5, bytes: 4_500_000 },
  pixels: 8000,
  /** Of an image that must be scaled down. One of 48 megapixels would take nearly all of the function's memory. */
  megapixels: 25,
  /** As base64 this stays within a request of 20 MB. */
  totalBytes: 14_000_000,
};

export const TOO_DEEP = pastLimit(LIMITS.nesting, 'mails and archives inside one another');
export const TOO_MUCH_TEXT = pastLimit(LIMITS.characters, 'characters in a message');
export const TOO_MUCH_UNPACKED = pastBytes(LIMITS.unpackedBytes, 'unpacked in a message');

/** Ends the sentence "X was not read: …". */
export function pastLimit(limit: number, unit: string): string {
  return `it passes the limit of ${String(limit).replace(/\B(?=(?:\d{3})+$)/g, ',')} ${unit}`;
}

export function pastBytes(limit: number, scope: string): string {
  return pastLimit(limit % MB === 0 ? limit / MB : limit / 1e6, `MB ${scope}`);
}
