/** The records of [MS-XLS] that tell what the library does not: fonts and pictures. */
export const RECORD = {
  start: 0x809,
  end: 0xa,
  continued: 0x3c,
  locked: 0x2f,
  sheet: 0x85,
  font: 0x31,
  format: 0xe0,
  row: 0x208,
  numbers: 0xbd,
  formula: 0x6,
  condition: 0x1b0,
  pictures: 0xeb,
  shapes: 0xec,
};

export interface BiffRecord {
  type: number;
  data: Buffer;
}

/** The workbook's own records, then those of each sheet. */
export function streamsIn(book: Buffer): { globals: BiffRecord[]; sheets: BiffRecord[][] } {
  const streamAt = (start: number): BiffRecord[] => {
    const records: BiffRecord[] = [];
    // A chart on a sheet has a start and an end of its own.
    for (let [at, depth] = [start, 0]; at + 4 <= book.length && (at === start || depth > 0); ) {
      const [type, length] = [book.readUInt16LE(at), book.readUInt16LE(at + 2)];
      depth += Number(type === RECORD.start) - Number(type === RECORD.end);
      const last = records.at(-1)?.type;
      const goesOn = type === RECORD.continued && (last === RECORD.pictures || last === RECORD.shapes);
      if (depth === 1) records.push({ type: goesOn ? last : type, data: book.subarray(at + 4, at + 4 + length) });
      at += 4 + length;
    }
    return records;
  };
  const globals = streamAt(0);
  if (all(globals, RECORD.locked).length > 0) return { globals: [], sheets: [] };
  const seen = new Set<number>();
  const sheets = all(globals, RECORD.sheet).map((sheet) => {
    const start = sheet.readUInt32LE(0);
    if (seen.has(start)) throw new Error('two sheets in one place');
    seen.add(start);
    return sheet.readUInt8(4) & 3 ? [] : streamAt(start);
  });
  return { globals, sheets };
}

export const all = (records: BiffRecord[], wanted: number): Buffer[] =>
  records.flatMap(({ type, data }) => (type === wanted ? [data] : []));
