import type { FieldsData } from '@kenjiuno/msgreader';
import { parsing, Unreadable } from './documents/unreadable.ts';
import { readEml } from './eml.ts';
import { fromLine, idsOf, type Letter } from './letter.ts';
import { type Reader, readerOf } from './msg-reader.ts';
import { bodyOf, decodePage, encodingOf } from './outlook.ts';
import { timestampOf } from './timestamp.ts';

/** The Windows languages whose old, non-Unicode files are not in code page 1252. */
const LANGUAGES_BY_CODE_PAGE = {
  932: [0x11],
  936: [0x04],
  949: [0x12],
  1250: [0x05, 0x0e, 0x15, 0x18, 0x1a, 0x1b, 0x1c, 0x24],
  1251: [0x02, 0x19, 0x22, 0x23, 0x2f],
  1253: [0x08],
  1254: [0x1f],
  1255: [0x0d],
  1256: [0x01],
  1257: [0x25, 0x26, 0x27],
};

export async function readMsg(bytes: Uint8Array): Promise<Letter> {
  // The file names its code page among the very fields that need it.
  const reader = readerOf(bytes, encodingOf(codePageOf(readerOf(bytes).getFileData())));
  return letterOf(reader.getFileData(), reader);
}

function codePageOf({ messageCodepage, messageLocaleId = 0 }: FieldsData): number {
  const found = Object.entries(LANGUAGES_BY_CODE_PAGE).find(([, ids]) => ids.includes(messageLocaleId & 0x3ff));
  return messageCodepage || Number(found?.[0] ?? 1252);
}

async function letterOf(fields: FieldsData, reader: Reader): Promise<Letter> {
  if (fields.error) throw new Unreadable('it is damaged');
  // Only the headers of a received mail have the sender's own offset, the thread and the verdicts.
  const headers = await readEml(Buffer.from(`${fields.headers?.split(/\r?\n\r?\n/)[0] ?? ''}\r\n\r\n`));
  const { sentRepresentingSmtpAddress, senderSmtpAddress, senderEmail, creatorSMTPAddress } = fields;
  const addresses = [sentRepresentingSmtpAddress, senderSmtpAddress, senderEmail, senderEmail && creatorSMTPAddress];
  const html = fields.bodyHtml ?? (fields.html && decodePage(fields.html, fields.internetCodepage || 1252));
  return {
    ...headers,
    ...(!headers.id && idsOf(fields.messageId)),
    date: headers.date ?? timestampOf(fields.clientSubmitTime ?? fields.messageDeliveryTime),
    from:
      headers.from ??
      fromLine(
        fields.senderName,
        addresses.find((address) => address?.includes('@')),
      ),
    subject: fields.subject,
    ...(await bodyOf({ text: fields.body, html, compressedRtf: fields.compressedRtf })),
    attachments: (fields.attachments ?? []).map((file) => ({
      name: file.fileName ?? file.fileNameShort ?? file.name,
      contentId: file.pidContentId,
      size: file.contentLength,
      open: () =>
        parsing<Letter | Uint8Array>('attachment', () =>
          file.innerMsgContentFields
            ? letterOf(file.innerMsgContentFields, reader)
            : reader.getAttachment(file).content,
        ),
    })),
  };
}
