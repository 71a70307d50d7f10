import { bufferOf, headOf, isText, mailHeadersOf } from './sniff.ts';

const TNEF_SIGNATURE = '\x78\x9f\x3e\x22';
/** The object id under which S/MIME numbers its content types. */
const PKCS7 = '\x2a\x86\x48\x86\xf7\x0d\x01';

/** A file's format by its bytes, as its usual extension. Names and declared types are often wrong. */
export async function formatOf(bytes: Uint8Array): Promise<string | undefined> {
  const head = headOf(bytes, 1024);
  if (head.startsWith(TNEF_SIGNATURE)) return 'tnef';
  if (head.startsWith('0') && head.slice(0, 16).includes(PKCS7)) return 'p7m';
  if (mailHeadersOf(headOf(bytes))) return 'eml';
  if (/%PDF-\d/.test(head) && !/^(?:PK|\xd0\xcf)/.test(head)) return 'pdf';
  if (head.startsWith('{\\rtf')) return 'rtf';
  if (/^\s*BEGIN:VCARD/i.test(head)) return 'vcf';
  if (/<Workbook\s[^>]*office:spreadsheet/.test(head)) return 'xls';
  // Text comes first: by its first letters, "BMW parts" is a bitmap.
  if (isText(bytes)) return /^\s*(?:<[?!][^>]*>\s*)*<svg/.test(head) ? 'svg' : 'txt';
  const { fileTypeFromBuffer } = await import('file-type');
  const format = (await fileTypeFromBuffer(bytes))?.ext;
  return format === 'cfb' ? officeFormatOf(bytes) : format;
}

/** Outlook, Excel and Word share one container, and differ in the names of its streams. */
function officeFormatOf(bytes: Uint8Array): string {
  const has = (stream: string): boolean => bufferOf(bytes).includes(stream, 0, 'utf16le');
  if (has('__properties_version1.0')) return 'msg';
  return has('WordDocument') ? 'doc' : 'xls';
}
