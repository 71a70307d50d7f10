import { TextDecoder } from '@exodus/bytes/encoding.js';
import PostalMime from 'postal-mime';
import type { Mail } from '../domain/mail.ts';
import { fromLine, idsOf, type Letter } from './letter.ts';
import { headOf } from './sniff.ts';
import { timestampOf } from './timestamp.ts';

// postal-mime decodes with the global one, and Node 20's reads windows-1252 as Latin-1, which loses € and dashes.
Object.assign(globalThis, { TextDecoder });

export async function readEml(bytes: Uint8Array): Promise<Letter> {
  const firstHeader = headOf(bytes, 256).search(/[^\s\xef\xbb\xbf]/);
  const mail = await PostalMime.parse(bytes.subarray(Math.max(firstHeader, 0)), { forceRfc822Attachments: true });
  // The topmost header of a name is that of the last server, the desk's own.
  const header = (name: string): string => mail.headers.find(({ key }) => key === name)?.value ?? '';
  const failedVerdicts: Mail['failedVerdicts'] = [];
  if (/\bdmarc=fail\b/i.test(header('authentication-results'))) failedVerdicts.push('dmarc');
  if (header('x-ses-virus-verdict') === 'FAIL') failedVerdicts.push('virus');
  return {
    ...idsOf(mail.messageId, mail.inReplyTo, mail.references),
    date: timestampOf(header('date')),
    from: fromLine(mail.from?.name, mail.from?.address),
    subject: mail.subject,
    text: mail.text,
    html: mail.html,
    failedVerdicts,
    attachments: mail.attachments.map(({ filename, contentId, content }) => ({
      name: filename ?? undefined,
      contentId: contentId?.replace(/[<>]/g, ''),
      open: async () => new Uint8Array(content as ArrayBuffer),
    })),
  };
}
