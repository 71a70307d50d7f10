import PostalMime from 'postal-mime';
import type { Mail } from '../../../shared/domain/mail.ts';
import { mailHeadersOf } from '../../../shared/reading/sniff.ts';

export interface Fields {
  from: string;
  subject: string;
  body: string;
}

async function parsed(raw: string): Promise<Fields & { files: string[] }> {
  const { from, subject = '', text, html = '', attachments } = await PostalMime.parse(raw.trimStart());
  // A document from DOMParser runs no script and loads nothing.
  const body = text ?? new DOMParser().parseFromString(html.replaceAll('<', ' <'), 'text/html').body.textContent;
  return { from: from?.address ?? '', subject, body, files: attachments.map(({ filename }) => filename ?? 'unnamed') };
}

export async function pastedMail(fields: Fields): Promise<Mail> {
  const { files, ...texts } = mailHeadersOf(fields.body) ? await parsed(fields.body) : { ...fields, files: [] };
  return {
    receivedAt: '',
    from: texts.from,
    threadKeys: [],
    parts: Object.entries(texts).flatMap(([name, text]) => (text.trim() ? { name, text } : [])),
    pictures: [],
    unread: files.map((name) => ({ name, why: 'the page reads no attachments' })),
    files,
    failedVerdicts: [],
  };
}
