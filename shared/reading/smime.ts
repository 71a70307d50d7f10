import { type AsnType, fromBER, OctetString } from 'asn1js';
import { Unreadable } from './documents/unreadable.ts';
import { readEml } from './eml.ts';
import type { Letter } from './letter.ts';
import { LIMITS } from './limits.ts';
import { headOf } from './sniff.ts';

const SIGNED_DATA = '1.2.840.113549.1.7.2';
/** Streaming signers cut the content into pieces of about a kilobyte. */
const MAX_NODES = 100_000;

const childrenOf = (node?: AsnType): AsnType[] => (node?.valueBlock as { value?: AsnType[] })?.value ?? [];

/** What a .p7m holds (RFC 5652): a whole mail, or one signed file. The signature is not verified. */
export async function readSigned(bytes: Uint8Array): Promise<Letter> {
  const { offset, result } = fromBER(bytes, { maxContentLength: LIMITS.fileBytes, maxNodes: MAX_NODES });
  if (offset < 0) throw new Unreadable('it is damaged');
  const [type, signed] = childrenOf(result);
  if (String(type?.valueBlock) !== SIGNED_DATA) throw new Unreadable('it is encrypted');
  const [, , encapsulated] = childrenOf(childrenOf(signed)[0]);
  const [octets] = childrenOf(childrenOf(encapsulated)[1]);
  if (!(octets instanceof OctetString)) return { attachments: [] };
  const content = new Uint8Array(octets.getValue());
  if (/^(?:content-[\w-]+|mime-version):/i.test(headOf(content, 40))) return readEml(content);
  return { attachments: [{ open: async () => content }] };
}
