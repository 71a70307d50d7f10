import { randomBytes } from 'node:crypto';
import { zipSync } from 'fflate';
import { DOCUMENT_LIMITS } from '../../shared/reading/documents/limits.ts';
import { LIMITS, PICTURE_LIMITS } from '../../shared/reading/limits.ts';
import { eml, png } from '../shared/reading/support.ts';
import { fixed, table, target, times } from './figures.ts';
import { dropped, withHandler } from './handler-process.ts';
import { docxWith, pdfWith, sheetWith } from './large-inputs.ts';
import { orderAnswer, orderMail } from './orders.ts';
import { outcomeOf } from './wide.ts';

const padded = (bytes, size) => Buffer.concat([bytes, randomBytes(size - bytes.length)]);
/** What fits into a mail as base64 in lines. */
const ATTACHED_BYTES = Math.floor(LIMITS.fileBytes * 0.72);
/** An element for each tag, and as many to a cell as fit beside the table's own. */
const RUN = '<w:r a="1" b="2"/>';
const RUNS = (DOCUMENT_LIMITS['XML tags'] - 200_000) / 20_000;
const CELL = '<td style="color:#222"></td>';

/** The attachments of mails that come just within a limit. */
const LARGEST = {
  'a 40 MB mail with a PDF of 100 pages': () => ({
    'list.pdf': Buffer.concat([pdfWith(DOCUMENT_LIMITS.pages), Buffer.alloc(ATTACHED_BYTES - 1e6, ' ')]),
  }),
  '14 MB of photos': () =>
    Object.fromEntries(times(4, (i) => [`${i}.png`, padded(png(2000, 2000), PICTURE_LIMITS.totalBytes / 4)])),
  'a photo of 25 megapixels': () => ({ 'order.png': png(10_000, PICTURE_LIMITS.megapixels * 100) }),
  'a ZIP that unpacks to 150 MB': () => ({
    'files.zip': zipSync(Object.fromEntries(times(4, (i) => [`${i}.bin`, new Uint8Array(LIMITS.unpackedBytes / 4.1)]))),
  }),
  'an XLSX of 10,000 rows and 40 MB of XML': () => ({
    'list.xlsx': sheetWith(DOCUMENT_LIMITS.rows - 1, 'xlsx', () => times(130, (i) => i % 10)),
  }),
  'a DOCX of 2,000,000 tags': () => ({ 'list.docx': docxWith(5000, RUN.repeat(RUNS)) }),
  'HTML of 5,000,000 characters': () => ({
    'list.html': `<html><body>List<table>${`<tr>${CELL.repeat(10)}</tr>`.repeat(LIMITS.htmlCharacters / 11 / CELL.length)}</table></body></html>`,
  }),
};

export async function measure(bench) {
  const { MemorySize } = bench.stack.one('Lambda::Function', 'Extractor');
  const { body: text } = orderMail(1);
  const rows = [];
  for (const [name, filesOf] of Object.entries(LARGEST)) {
    const aws = bench.aws.reset(({ toolConfig }) =>
      toolConfig.tools[0].toolSpec.name === 'transcribe' ? { texts: times(4, () => 'A photo.') } : orderAnswer(1),
    );
    const event = dropped(aws, 'large.eml', eml({ text, files: filesOf() }));
    const used = await withHandler(bench.extractor, bench, (invoke) => invoke(event));
    rows.push({ name, ...used, outcome: outcomeOf(aws.results()[0]) });
  }
  const most = Math.max(...rows.map(({ mb }) => mb));
  return {
    targets: [
      target(
        "the function's size",
        'fits the largest input',
        `${fixed(most)} of ${fixed(MemorySize)} MB`,
        most < MemorySize,
      ),
    ],
    text: table(
      ['input', 'outcome', 'ms', 'peak MB'],
      rows.map(({ name, outcome, ms, mb }) => [name, outcome, fixed(ms), fixed(mb)]),
      2,
    ),
  };
}
