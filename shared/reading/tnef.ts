import { Unreadable } from './documents/unreadable.ts';
import { type Attachment, fromLine, type Letter } from './letter.ts';
import { bodyOf, decodePage } from './outlook.ts';
import { type Fields, recordsOf } from './tnef-records.ts';

/** Where a value may stand, the better place first. */
const IDS = {
  codePage: [0x9007],
  htmlCodePage: [0x3fde],
  subject: [0x0037, 0x8004],
  senderName: [0x0c1a],
  senderAddress: [0x5d01, 0x0c1f],
  sentAt: [0x0039],
  text: [0x1000, 0x800c],
  compressedRtf: [0x1009],
  html: [0x1013],
  fileName: [0x3707, 0x8010],
  contentId: [0x3712],
  content: [0x3701, 0x800f],
};
const OBJECT = 0x0d;
const UNICODE = 0x1f;
const FILETIME_EPOCH = Date.UTC(1601, 0);

const fieldOf = (fields: Fields, name: keyof typeof IDS) => IDS[name].map((id) => fields.get(id)).find(Boolean);

/** A winmail.dat: the formatted body and the files of a mail that Outlook sent as "rich text". */
export async function readTnef(bytes: Uint8Array): Promise<Letter> {
  const { message, files } = recordsOf(bytes);
  const codePage = fieldOf(message, 'codePage')?.bytes.readUInt32LE() || 1252;
  const textOf = (fields: Fields, name: keyof typeof IDS, page = codePage): string | undefined => {
    const field = fieldOf(fields, name);
    return field && decodePage(field.bytes, field.type === UNICODE ? 1200 : page);
  };
  const ticks = fieldOf(message, 'sentAt')?.bytes.readBigUInt64LE();
  return {
    subject: textOf(message, 'subject'),
    from: fromLine(textOf(message, 'senderName'), textOf(message, 'senderAddress')?.match(/.*@.*/y)?.[0]),
    date: ticks ? new Date(FILETIME_EPOCH + Number(ticks / 10_000n)).toISOString() : undefined,
    ...(await bodyOf({
      text: textOf(message, 'text'),
      html: textOf(message, 'html', fieldOf(message, 'htmlCodePage')?.bytes.readUInt32LE()),
      compressedRtf: fieldOf(message, 'compressedRtf')?.bytes,
    })),
    attachments: files.map(
      (file): Attachment => ({
        name: textOf(file, 'fileName'),
        contentId: textOf(file, 'contentId'),
        async open() {
          const content = fieldOf(file, 'content');
          if (!content) throw new Unreadable('it is a link to a file, not the file');
          // An attached mail is a winmail.dat of its own, after a 16-byte id.
          return content.bytes.subarray(content.type === OBJECT ? 16 : 0);
        },
      }),
    ),
  };
}
