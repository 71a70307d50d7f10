import { Unreadable } from './unreadable.ts';

export const DOCUMENT_LIMITS = {
  /** Of one PDF. */
  pages: 100,
  /** Of one workbook, counting those that hold something. */
  rows: 10_000,
  /** Of the XML in one XLSX, ODS or DOCX file, of its large pictures, or of the pages of one PDF. */
  'MB when unpacked': 40,
  /** Of one XML part that is read as a tree, such as the body of a DOCX file. */
  'XML tags': 2_000_000,
  /** Of the text of one PDF or workbook. */
  characters: 2_000_000,
} as const;

export function refuseAbove(unit: keyof typeof DOCUMENT_LIMITS, count: number): void {
  const limit = DOCUMENT_LIMITS[unit];
  if (count > limit) throw new Unreadable(`it is over the limit of ${limit.toLocaleString('en')} ${unit}`);
}
