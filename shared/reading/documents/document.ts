export interface DocumentText {
  /** A tab parts the cells of a table row, and an empty line parts paragraphs and boxes. */
  text: string;
  /** Pages that are a picture with no more text than a stamp. Absent when there are none. */
  scannedPages?: number;
}
