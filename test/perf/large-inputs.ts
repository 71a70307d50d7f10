// Each input is the reference order with something large added, so that the checks search all of it.
import * as XLSX from '@e965/xlsx';
import { strToU8, zipSync } from 'fflate';
import { grid, pdfOf } from '../shared/reading/documents/pdf-file.ts';
import { eml, msg, p7m, packedRtf, winmail } from '../shared/reading/support.ts';
import { times } from './figures.ts';
import { orderAnswer, orderMail, wordFor } from './orders.ts';

const rowOf = (i) => [`A${i}`, `Board ${wordFor(i)}`, `${(i % 40) + 1}`, `${(i * 7) % 900} kg`];
const rowsOf = (count) => times(count, rowOf);
const linesOf = (count) => rowsOf(count).map((row) => row.join(' '));

/** A message, and what the model answers to it. */
const order = (n, more = {}) => ({ message: { ...orderMail(n), ...more }, answer: orderAnswer(n) });
const withText = (text) => [order(1, { body: `${orderMail(1).body}\n${text}` })];
export const withFiles = (files) => [
  order(1, {
    attachments: Object.entries(files).map(([name, bytes]) => ({
      name,
      base64: Buffer.from(bytes).toString('base64'),
    })),
  }),
];

export const pdfWith = (pages) =>
  pdfOf(
    times(pages, (page) =>
      grid(
        [40, 120, 300, 400],
        60,
        times(50, (i) => rowOf(page * 50 + i)),
      ),
    ),
  );

export function sheetWith(rows, bookType, row = rowOf) {
  const book = XLSX.utils.book_new(XLSX.utils.aoa_to_sheet(times(rows, row)));
  return XLSX.write(book, { type: 'buffer', bookType, compression: true });
}

const tagged = (tag, items) => items.map((item) => `<${tag}>${item}</${tag}>`).join('');
const htmlWith = (rows) =>
  `<html><body><table>${tagged(
    'tr',
    rowsOf(rows).map((row) => tagged('td', row)),
  )}</table></body></html>`;
const rtfWith = (lines) => `{\\rtf1\\ansi ${linesOf(lines).join('\\par ')}}`;

export function docxWith(rows, padding = '') {
  const cells = (row) =>
    tagged(
      'w:tc',
      row.map((text) => `<w:p>${padding}<w:r><w:t>${text}</w:t></w:r></w:p>`),
    );
  const type = 'application/vnd.openxmlformats-officedocument.wordprocessingml.document.main+xml';
  return zipSync({
    '[Content_Types].xml': strToU8(`<Types><Override PartName="/word/document.xml" ContentType="${type}"/></Types>`),
    'word/document.xml': strToU8(
      `<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"><w:body><w:tbl>${tagged('w:tr', rowsOf(rows).map(cells))}</w:tbl></w:body></w:document>`,
    ),
  });
}

function thread(turns) {
  const at = (i) => new Date(Date.parse(orderMail(1).received_at) - (turns - i) * 60_000).toISOString();
  const chat = times(turns - 1, (i) => ({
    message: {
      ...orderMail(1),
      id: `turn-${i}`,
      thread_id: 'chat',
      received_at: at(i),
      subject: '',
      body: linesOf(8).join('\n'),
    },
    answer: { summary: 'Talk.', intent: 'other', action: 'no_order' },
  }));
  return [...chat, order(1, { thread_id: 'chat' })];
}

function manyOrders(count) {
  const all = times(count, (n) => order(n));
  const message = { ...all[0].message, body: all.map((each) => each.message.body).join('\n') };
  return [{ message, answer: { ...all[0].answer, orders: all.flatMap(({ answer }) => answer.orders) } }];
}

/** Different freight from one town on one day, which all meets in one queue of claims. */
function oneDock(count) {
  const changed = (value, n) =>
    JSON.stringify(value)
      .replaceAll(`Ham${wordFor(n)}`, 'Hamburg')
      .replace('7350 kg', `${7000 + n} kg`);
  return times(count, (n) => order(n)).map(({ message, answer }, n) => ({
    message: JSON.parse(changed(message, n)),
    answer: JSON.parse(changed(answer, n)),
  }));
}

export function directoryOf(customers) {
  const rows = times(customers - 1, (i) => `${i};Works ${wordFor(i)} GmbH;works-${wordFor(i)}.example`);
  return ['id;name;domain', ...rows, 'N1;Nordholz GmbH;nordholz.example'].join('\n');
}

const lines = (count) => linesOf(count).join('\n');

/** What is counted, the larger count, its messages, and its customer directory. */
export const LARGE_INPUTS = [
  ['turns of a thread', 200, thread],
  ['orders in a mail', 50, manyOrders],
  ['orders from one dock on one day', 200, oneDock],
  ['customers in the directory', 50_000, () => [order(1)], directoryOf],
  ['digits', 290_000, (count) => withText('7'.repeat(count))],
  ['digits, up to past the limit', 1_000_000, (count) => withText('7'.repeat(count))],
  ['small numbers', 90_000, (count) => withText(times(count, (i) => i % 97).join(' '))],
  ['quote marks', 290_000, (count) => withText('>'.repeat(count))],
  ['quoted lines', 90_000, (count) => withText('> \n'.repeat(count))],
  ['quote marks, up to past the limit', 1_000_000, (count) => withText('"'.repeat(count))],
  ['PDF pages', 50, (pages) => withFiles({ 'list.pdf': pdfWith(pages) })],
  ...['xlsx', 'xls', 'ods', 'csv'].map((type) => [
    `${type.toUpperCase()} rows`,
    5000,
    (rows) => withFiles({ [`list.${type}`]: sheetWith(rows, type) }),
  ]),
  ['DOCX rows', 5000, (rows) => withFiles({ 'list.docx': docxWith(rows) })],
  ['DOCX runs in a paragraph', 20_000, (runs) => withFiles({ 'list.docx': docxWith(1, '<w:r/>'.repeat(runs)) })],
  ['HTML rows', 5000, (rows) => withFiles({ 'list.html': htmlWith(rows) })],
  ['RTF lines', 5000, (count) => withFiles({ 'list.rtf': rtfWith(count) })],
  ['EML lines', 5000, (count) => withFiles({ 'list.eml': eml({ text: lines(count) }) })],
  ['MSG lines', 5000, (count) => withFiles({ 'list.msg': msg({ 1000: lines(count) }) })],
  [
    'winmail.dat lines',
    5000,
    (count) => withFiles({ 'winmail.dat': winmail([[0x10090102, packedRtf(rtfWith(count))]]) }),
  ],
  ['S/MIME lines', 1000, (count) => withFiles({ 'smime.p7m': p7m(eml({ text: lines(count) })) })],
  [
    'files in a ZIP',
    190,
    (count) =>
      withFiles({ 'lists.zip': zipSync(Object.fromEntries(times(count, (i) => [`${i}.txt`, strToU8(lines(25))]))) }),
  ],
];
