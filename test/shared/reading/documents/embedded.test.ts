import { zipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import { checkStreams } from '../../../../shared/reading/documents/pdf/streams.ts';
import { attached, png, textsOf, uint32 } from '../support.ts';
import { patched, record, words, workbook, xls } from './office-file.ts';
import { at, pdfOf } from './pdf-file.ts';

const IMAGE = png(1500, 1300);
const TEXT = 'Please collect twelve pallets. '.repeat(12);
const links = (target) => `<Relationships><Relationship Id="r1" Target="${target}"/></Relationships>`;
const extent = (width, height) => `cx="${width * 12_700}" cy="${height * 12_700}"`;
const drawing = (width, height, kind = 'inline', more = '') =>
  `<w:p><w:r><wp:${kind} ${more}><wp:extent ${extent(width, height)}/><a:blip r:embed="r1"/></wp:${kind}></w:r></w:p>`;
const PARAGRAPH = `<w:p><w:r><w:t>${TEXT}</w:t></w:r></w:p>`;

const docx = (body, file = IMAGE, target = 'media/image1.png') =>
  patched(zipSync({}), {
    '[Content_Types].xml':
      '<Types><Override ContentType="application/vnd.openxmlformats-officedocument.wordprocessingml.document.main+xml"/></Types>',
    'word/document.xml': `<w:document><w:body>${body}</w:body></w:document>`,
    'word/_rels/document.xml.rels': links(target),
    [`word/${target}`]: file,
  });

/** Each with some text, and far below it a picture of that many points. */
const FILES = {
  docx: (width, height) => docx(PARAGRAPH + drawing(width, height)),
  xlsx: (width, height) =>
    patched(workbook([[TEXT]]), {
      'xl/worksheets/_rels/sheet1.xml.rels': links('../drawings/drawing1.xml'),
      'xl/drawings/drawing1.xml': `<wsDr><oneCellAnchor><from><row>20</row></from><ext ${extent(width, height)}/><a:blip r:embed="r1"/></oneCellAnchor></wsDr>`,
      'xl/drawings/_rels/drawing1.xml.rels': links('../media/image1.png'),
      'xl/media/image1.png': IMAGE,
    }),
  ods(width, height) {
    const frame = `<draw:frame svg:width="${width}pt" svg:height="${height}pt" svg:y="300pt"><draw:image xlink:href="Pictures/1.png"/></draw:frame>`;
    return patched(workbook([[TEXT]], { bookType: 'ods' }), {
      'content.xml': (xml) => xml.replace('<table:table-row', `<table:shapes>${frame}</table:shapes>$&`),
      'Pictures/1.png': IMAGE,
    });
  },
  xls: (width, height) =>
    xls(
      [record(0xeb, words(2, 0xf007), uint32(IMAGE.length), IMAGE.subarray(0, 99)), record(0x3c, IMAGE.subarray(99))],
      [
        record(0x27e, words(0, 0, 0, 50, 0)),
        record(0xec, words(0x4104, 1, 0, 0, 0xf010, 18, 0, 0, 0, 0, 20, 0, width / 48, 0, 20 + height / 15, 0)),
      ],
    ),
};

describe.each(Object.entries(FILES))('a picture in a %s file', (format, fileWith) => {
  it('goes to the model if it is large', async () => {
    const { pictures, unread } = await attached({ [`a.${format}`]: fileWith(450, 600) });
    expect(unread).toEqual([]);
    expect(pictures.map(({ bytes }) => IMAGE.equals(bytes))).toEqual([true]);
  });

  it('costs nothing if it is shown as small as a logo or a stamp', async () => {
    expect(await attached({ [`a.${format}`]: fileWith(160, 90) })).toMatchObject({ pictures: [], unread: [] });
  });
});

describe('a Word document', () => {
  it.each([
    ['a letterhead', drawing(450, 90) + PARAGRAPH, 0],
    ['a background', drawing(595, 842, 'anchor', 'behindDoc="1"') + PARAGRAPH, 0],
    ['a pasted row of a table', PARAGRAPH + drawing(450, 40), 1],
    ['nothing but a scan', drawing(595, 842, 'anchor', 'behindDoc="1"'), 1],
  ])('with %s has the right number of pictures', async (_, body, count) => {
    const { pictures, unread } = await attached({ 'a.docx': docx(body) });
    expect([pictures.length, unread]).toEqual([count, []]);
  });

  it('has the workbook inside it read', async () => {
    const body = '<w:p><w:r><w:object><o:OLEObject ProgID="Excel.Sheet.12" r:id="r1"/></w:object></w:r></w:p>';
    const mail = await attached({ 'a.docx': docx(body, workbook([['Leeds']]), 'embeddings/loads.xlsx') });
    expect(textsOf(mail)).toEqual({ 'attachment:a.docx/loads.xlsx': 'Leeds' });
  });

  it.each([
    ['a.docx', docx(drawing(160, 90))],
    ['a.docx/image1.emf', docx(PARAGRAPH + drawing(450, 600), uint32(1, 108), 'media/image1.emf')],
  ])('is not passed over if it has only a logo, or a picture that cannot be read: %s', async (name, bytes) => {
    expect((await attached({ 'a.docx': bytes })).unread).toMatchObject([{ name }]);
  });
});

describe('a file inside a PDF', () => {
  // Object 9 is the content of the second page.
  const file = '<< /F (order.txt) /EF << /F 9 0 R >> >>';
  const pin = `/Annots [<< /Subtype /FileAttachment /Rect [0 0 20 20] /FS ${file} >>]`;
  const content = at(50, 200, 'See inside');

  it('is not taken for a damaged page if it is a PDF with packed pages', () => {
    const inner = pdfOf([{ content: '87cURDZ~>', filter: '/ASCII85Decode' }]).toString('latin1');
    expect(() => checkStreams(pdfOf([inner]))).not.toThrow();
  });

  it.each([
    [
      'attached',
      pdfOf([content, '% 12 pallets'], { catalog: `/Names << /EmbeddedFiles << /Names [(a) ${file}] >> >>` }),
    ],
    ['pinned to a page', pdfOf([{ content, entries: pin }, '% 12 pallets'])],
  ])('is read if it is %s', async (_, bytes) => {
    expect(textsOf(await attached({ 'a.pdf': bytes }))).toEqual({
      'attachment:a.pdf': 'See inside',
      'attachment:a.pdf/order.txt': '% 12 pallets',
    });
  });
});
