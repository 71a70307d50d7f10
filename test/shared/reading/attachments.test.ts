import { PhotonImage } from '@cf-wasm/photon/node';
import fc from 'fast-check';
import { zipSync } from 'fflate';
import iconv from 'iconv-lite';
import { imageSize } from 'image-size';
import { describe, expect, it } from 'vitest';
import { LIMITS } from '../../../shared/reading/limits.ts';
import { attached, eml, mailOf, msg, p7m, packedRtf, png, textsOf, winmail } from './support.ts';

const ORDER = '12 pallets, Köln to Łódź';
const order = Buffer.from(ORDER);
const RTF = String.raw`{\rtf1\ansi\ansicpg1252{\fonttbl{\f0 Arial;}}{\info{\author Anna}}K\'f6ln {\strike 10}{\v 99}12 pallets\par\trowd 12\cell 800\cell\row}`;
const RTF_TEXT = 'Köln 12 pallets\n12\t800';
const whys = (mail) => mail.unread.map(({ why }) => why);

const WRAPPED = {
  'a ZIP': zipSync({ 'order.txt': order, '__MACOSX/._order.txt': Buffer.of(0, 5) }),
  'an attached mail': eml({ files: { 'order.txt': order } }),
  'an Outlook file': msg({ '0037': 'Order' }, { 'order.txt': order }),
  'a winmail.dat': winmail([], { content: order, fields: [[0x3707001f, 'order.txt']] }),
  'a signed mail': p7m(
    eml({ files: { 'order.txt': order } })
      .toString()
      .replace(/^[\s\S]*?(?=Content-Type)/, ''),
  ),
};

describe('containers', () => {
  it.each(Object.entries(WRAPPED))('finds a file in %s, whatever its name', async (_, bytes) => {
    const mail = await attached({ 'file.bin': bytes });
    expect(textsOf(mail)['attachment:order.txt']).toBe(ORDER);
    expect(mail.unread).toEqual([]);
  });

  it.each(Object.entries(WRAPPED))('keeps the body when %s is damaged', async (_, bytes) => {
    const damage = fc.record({ at: fc.nat(bytes.length - 1), byte: fc.nat(255), cut: fc.boolean() });
    const keepsBody = fc.asyncProperty(damage, async ({ at, byte, cut }) => {
      const damaged = cut ? bytes.subarray(0, at) : Buffer.from(bytes).fill(byte, at, at + 1);
      return textsOf(await mailOf(eml({ text: ORDER, files: { damaged } }))).body === ORDER;
    });
    await fc.assert(keepsBody, { seed: 1, numRuns: 40 });
  });

  it('dates an attached mail and its files by that mail', async () => {
    const mail = await attached({ 'fw.eml': eml({ text: 'tomorrow', files: { 'order.txt': order } }) });
    expect(mail.parts.map(({ writtenAt }) => writtenAt)).toEqual(Array(2).fill('2027-01-04T00:30:00+01:00'));
    expect(mail.parts[0].text).toContain('From: Anna Berg <anna@nordholz.example>');
    expect(mail.files).toEqual(['order.txt']);
  });

  it('takes the body from a winmail.dat or smime.p7m when the mail has none, and never twice', async () => {
    const dat = winmail([[0x10090102, packedRtf(RTF)]]);
    const signed = p7m(`Content-Type: text/plain; charset=utf-8\r\n\r\n${RTF_TEXT}`);
    for (const mail of [
      { files: { 'winmail.dat': dat } },
      { text: RTF_TEXT, files: { 'winmail.dat': dat } },
      { files: { 'smime.p7m': signed } },
    ]) {
      expect(textsOf(await mailOf(eml(mail)))).toEqual({
        from: expect.any(String),
        subject: 'Order 88213',
        body: RTF_TEXT,
      });
    }
  });

  it('opens a mail inside a winmail.dat', async () => {
    const inner = Buffer.concat([
      Buffer.alloc(16),
      winmail([
        [0x0037001f, 'Order'],
        [0x1000001f, ORDER],
      ]),
    ]);
    const mail = await attached({
      'winmail.dat': winmail([], {
        fields: [
          [0x3707001f, 'Fw'],
          [0x3701000d, inner],
        ],
      }),
    });
    expect(textsOf(mail)).toEqual({ 'attachment:Fw': `Subject: Order\n\n${ORDER}` });
  });

  it('reads an Outlook file by its headers and its formatted body', async () => {
    const headers =
      'From: a@b.example\r\nDate: Mon, 4 Jan 2027 00:30:00 +0100\r\nMessage-ID: <3@b>\r\nIn-Reply-To: <2@b>\r\nReferences: <1@b> <2@b>\r\n';
    const mail = await mailOf(msg({ '007D': headers, 1000: 'Köln 1012 pallets', 1009: packedRtf(RTF) }));
    expect(mail).toMatchObject({
      id: '3@b',
      receivedAt: '2027-01-04T00:30:00+01:00',
      threadKeys: ['1@b', '2@b', '3@b'],
    });
    expect(textsOf(mail)).toEqual({ from: 'a@b.example', body: RTF_TEXT });
  });

  it('reads a ZIP whose names are absolute paths', async () => {
    const mail = await attached({ 'a.zip': zipSync({ 'C:\\Aufträge\\order.txt': order }) });
    expect(textsOf(mail)).toEqual({ 'attachment:C:/Aufträge/order.txt': ORDER });
  });

  it('gives up on an Outlook file whose links run in a circle', async () => {
    const entry = (file) => file.indexOf('__properties', 0, 'utf16le');
    const [sectors, entries] = [Buffer.from(WRAPPED['an Outlook file']), Buffer.from(WRAPPED['an Outlook file'])];
    const first = sectors.readUInt32LE(48);
    sectors.writeUInt32LE(first, 512 * (sectors.readUInt32LE(76) + 1) + first * 4);
    entries.writeUInt32LE((entry(entries) - 512 * (first + 1)) / 128, entry(entries) + 72);
    expect(whys(await attached({ sectors, entries }))).toEqual(['it is damaged', 'it is damaged']);
  });

  it('keeps two files of one name apart', async () => {
    const mail = await attached({ 'order.txt': 'other', 'a.zip': WRAPPED['a ZIP'] });
    expect(textsOf(mail)).toEqual({ 'attachment:order.txt': 'other', 'attachment:order.txt (2)': ORDER });
  });
});

describe('text files', () => {
  const table = 'Załadunek\tRozładunek\tLDM\nŁódź\tPoznań, Główna 5\t2,5';

  it.each([
    [';', 'cp1250', ''],
    [';', 'utf8', 'sep=;\r\n'],
    ['\t', 'utf16', ''],
    [',', 'utf8', '\ufeff'],
  ])('keeps the cells of a CSV saved with %j in %s', async (separator, encoding, start) => {
    const quoted = (cell) => (cell.includes(separator) ? `"${cell}"` : cell);
    const csv = table
      .split('\n')
      .map((row) => row.split('\t').map(quoted).join(separator))
      .join('\r\n');
    expect(textsOf(await attached({ 'a.csv': iconv.encode(start + csv, encoding) }))).toEqual({
      'attachment:a.csv': table,
    });
  });

  it.each([
    ['order.xls', '<table><tr><td>12</td><td>800</td></tr></table>', '12\t800'],
    ['order.xls', '12,800', '12\t800'],
    ['order.doc', RTF, RTF_TEXT],
    ['parts.txt', 'BMW parts', 'BMW parts'],
  ])('reads %s by its bytes', async (name, content, text) => {
    expect(textsOf(await attached({ [name]: content }))).toEqual({ [`attachment:${name}`]: text });
  });

  it('keeps the euro sign and dashes of a windows-1252 mail', async () => {
    const raw = 'From: a@b.example\r\nContent-Type: text/plain; charset=windows-1252\r\n\r\n950 \x80, \x9618';
    expect(textsOf(await mailOf(Buffer.from(raw, 'latin1'))).body).toBe('950 €, –18');
  });
});

describe('images', () => {
  it('shows the model a pasted screenshot, but no logo or banner', async () => {
    const html =
      '<img src="cid:image001.png"><img src="cid:image002.png"><a href="x"><img src="cid:image003.png" width=600></a>';
    const files = { 'image001.png': png(900, 400), 'image002.png': png(200, 80), 'image003.png': png(1200, 300) };
    const mail = await mailOf(eml({ html, files }));
    expect(mail.pictures).toMatchObject([{ name: 'attachment:image001.png', format: 'png' }]);
    expect(mail.unread).toEqual([]);
  });

  it('scales down an image that is too long for the model', async () => {
    const [picture] = (await attached({ 'a.png': png(250, 10_000) })).pictures;
    expect(imageSize(picture.bytes)).toMatchObject({ type: 'jpg', width: 200, height: 8000 });
  });

  it('scales down a photo that is too heavy, and turns it as the phone says', async () => {
    const darkOnTheLeft = Uint8Array.from({ length: 400 * 100 * 4 }, (_, at) =>
      at % 4 < 3 && at % 1600 < 800 ? 0 : 255,
    );
    const jpeg = new PhotonImage(darkOnTheLeft, 400, 100).get_bytes_jpeg(80);
    const turnRight = Buffer.from(
      'ffd8ffe100224578696600004d4d002a00000008000101120003000000010006000000000000',
      'hex',
    );
    const [picture] = (await attached({ 'a.jpg': Buffer.concat([turnRight, jpeg.subarray(2), Buffer.alloc(4e6)]) }))
      .pictures;
    const shown = PhotonImage.new_from_byteslice(picture.bytes);
    const [pixels, width] = [shown.get_raw_pixels(), shown.get_width()];
    expect([width, pixels[width * 4 - 4] < 50, pixels.at(-width * 4) > 200]).toEqual([100, true, true]);
  });

  it('finds a screenshot inside the HTML itself', async () => {
    const html = `<img src="data:image/png;base64,${png(900, 400).toString('base64')}">`;
    expect((await mailOf(eml({ html }))).pictures).toHaveLength(1);
  });
});

describe('what is left unread', () => {
  const patchedZip = (offset, value) => {
    const zip = Buffer.from(zipSync({ 'a.txt': Buffer.alloc(1000, 'a') }));
    zip.writeUInt32LE(value, zip.indexOf('PK\x01\x02') + offset);
    return zip;
  };
  const many = (count, content) => Object.fromEntries(Array.from({ length: count }, (_, i) => [`${i}`, content]));

  it.each([
    ['it is empty', { 'a.pdf': '' }],
    ['it is encrypted', { 'smime.p7m': p7m('x', 3) }],
    ['password', { 'a.zip': patchedZip(8, 0x80001) }],
    ['damaged', { 'a.zip': patchedZip(24, 10) }],
    ['150 MB unpacked', { 'a.zip': patchedZip(24, 2 ** 31) }],
    ['40 MB for a file', { 'a.zip': patchedZip(24, LIMITS.fileBytes + 1) }],
    [
      '5 mails and archives',
      {
        'a.zip': Array(6)
          .fill(0)
          .reduce((inner) => zipSync({ inner }), order),
      },
    ],
    ['200 files', many(201, 'x')],
    ['20 images', many(21, png(900, 400))],
    ['25 megapixels', { 'a.png': png(8001, 6000) }],
    ['300,000 characters', { 'a.txt': '1'.repeat(300_001) }],
    ['10,000 rows', { 'a.csv': '1\n'.repeat(10_001) }],
    ['400,000 RTF', { 'a.rtf': `{\\rtf1${'{'.repeat(400_000)}` }],
    ['500,000 style', { 'a.html': `<style>${'p.a p{}'.repeat(1000)}</style>${'<p>'.repeat(501)}` }],
    ['500 HTML elements', { 'a.html': '<div>'.repeat(100_000) }],
  ])('names its cause: %s', async (cause, files) => {
    expect(whys(await attached(files))).toEqual([expect.stringContaining(cause)]);
  });

  it('never includes a signature or a business card', async () => {
    const mail = await attached({ 'smime.p7s': Buffer.of(0, 1), 'anna.vcf': 'BEGIN:VCARD' });
    expect(mail).toMatchObject({ unread: [], parts: [] });
  });
});
