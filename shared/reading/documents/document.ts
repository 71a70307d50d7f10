export interface EmbeddedFile {
  name: string;
  bytes: Uint8Array;
}

export interface DocumentText {
  /** A tab parts the cells of a table row, and an empty line parts paragraphs and boxes. */
  text: string;
  /** Pages that only a look can read: scans, and pages with a large picture. Absent when there are none. */
  scannedPages?: number;
  /** The files and large pictures inside it. Absent when there are none. */
  embedded?: EmbeddedFile[];
}
