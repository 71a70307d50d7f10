import { utils } from '@e965/xlsx';
import { strToU8, zipSync } from 'fflate';
import { describe, expect, it, vi } from 'vitest';
import { readDocx } from '../../../../shared/reading/documents/docx.ts';
import { readSheet } from '../../../../shared/reading/documents/sheet.ts';
import { patched, record, words, workbook, xls } from './office-file.ts';

const sheetText = async (bytes) => (await readSheet(bytes)).text;
const number = (v, z) => ({ t: 'n', v, z });

describe.each(['xlsx', 'xls', 'ods'])('a spreadsheet saved as %s', (bookType) => {
  it('keeps rows and columns, and repeats a merged cell', async () => {
    const rows = [
      ['Truck', 'Pallets', 'Kg'],
      ['A', null, 800],
      [null, 4, 300],
    ];
    const sheet = { '!merges': [utils.decode_range('A2:A3')] };
    expect(await sheetText(workbook(rows, { bookType, sheet }))).toBe('Truck\tPallets\tKg\nA\t\t800\nA\t4\t300');
  });

  it.each([
    [number(46392, 'm/d/yy'), '2027-01-05'],
    [number(46392.354166666664, 'dd/mm/yyyy\\ hh:mm'), '2027-01-05 08:30'],
    [number(0.3125, 'hh:mm'), '07:30'],
    [number(1067, '00000'), '01067'],
    [number(1200, '#,##0'), '1200'],
    [number(1.234, '0.000'), '1.2340'],
    [{ t: 's', v: 'Am Hafen 12\nHamburg' }, 'Am Hafen 12 Hamburg'],
  ])('reads %o as %s', async (cell, text) => {
    expect(await sheetText(workbook([[cell]], { bookType }))).toBe(text);
  });
});

describe('a spreadsheet', () => {
  it('shows units, notes and failed formulas', async () => {
    const row = [number(800, '0" kg"'), { t: 's', v: 'Linz', c: [{ a: 'A', t: 'gate 4' }] }, { t: 'e', v: 42 }];
    expect(await sheetText(workbook([row]))).toBe('800 kg\tLinz (gate 4)\t#ERROR');
  });

  it('counts dates from 1904 where the file says so', async () => {
    const book = { Workbook: { WBProps: { date1904: true } } };
    expect(await sheetText(workbook([[number(44930, 'd/m/yy')]], { book }))).toBe('2027-01-05');
  });

  it('names its sheets, and leaves out hidden sheets, rows and columns', async () => {
    const bytes = workbook([['new', 'cost'], ['old']], {
      sheet: { '!rows': [{}, { hidden: true }], '!cols': [{}, { hidden: true }] },
      more: { Old: [['last week']], Notes: [['call first']] },
      book: { Workbook: { Sheets: [{}, { Hidden: 1 }, {}] } },
    });
    expect(await sheetText(bytes)).toBe('[Loads]\nnew\n\n[Notes]\ncall first');
  });

  it('leaves out the hidden sheets and rows of an ODS file', async () => {
    const hiddenStyle = '<style:style style:name="off"><style:table-properties table:display="false"/></style:style>';
    const edit = (xml) =>
      xml
        .replace('</office:automatic-styles>', `${hiddenStyle}$&`)
        .replace(/table:name="Old"[^>]*/, 'table:name="Old" table:style-name="off"')
        .replace('<table:table-row', '$& table:visibility="collapse"');
    const bytes = workbook([['old'], ['new']], { bookType: 'ods', more: { Old: [['last week']] } });
    expect(await sheetText(patched(bytes, { 'content.xml': edit }))).toBe('new');
  });

  it('leaves out cells and words that are struck out', async () => {
    const cells =
      '<c r="A1" s="1"><v>10</v></c><c r="B1" t="inlineStr"><is><r><rPr><strike/></rPr><t>Graz</t></r><r><t>Linz</t></r></is></c>';
    const bytes = patched(workbook([[1, 2]]), {
      'xl/styles.xml': (xml) =>
        xml.replace('</fonts>', '<font><strike/></font>$&').replace('</cellXfs>', '<xf numFmtId="0" fontId="1"/>$&'),
      'xl/worksheets/sheet1.xml': (xml) => xml.replace(/<c r="A1".*<\/c>/, cells),
    });
    expect(await sheetText(bytes)).toBe('Linz');
  });

  it('leaves out white cells of an XLSX file, unless they have a ground', async () => {
    const cells = '<c r="A1" s="1"><v>10</v></c><c r="B1" s="2"><v>12</v></c>';
    const bytes = patched(workbook([[1, 2]]), {
      'xl/styles.xml': (xml) =>
        xml
          .replace('</fonts>', '<font><color theme="0"/></font>$&')
          .replace(
            '</fills>',
            '<fill><patternFill patternType="solid"><fgColor rgb="FF112233"/></patternFill></fill>$&',
          )
          .replace('</cellXfs>', '<xf numFmtId="0" fontId="1" fillId="0"/><xf numFmtId="0" fontId="1" fillId="2"/>$&'),
      'xl/worksheets/sheet1.xml': (xml) => xml.replace(/<c r="A1".*<\/c>/, cells),
    });
    expect(await sheetText(bytes)).toBe('12');
  });

  it('leaves out a cell whose format shows nothing', async () => {
    expect(await sheetText(workbook([[number(10, ';;;'), 12]]))).toBe('12');
  });

  it.each(['style:text-line-through-style="solid"', 'fo:color="#ffffff"', 'text:display="none"'])(
    'leaves out the cells of an ODS file with %s',
    async (look) => {
      const style = `<style:style style:name="off" style:family="table-cell"><style:text-properties ${look}/></style:style>`;
      const edit = (xml) =>
        xml
          .replace('</office:automatic-styles>', `${style}$&`)
          .replace('<table:table-cell ', '$&table:style-name="off" ');
      expect(await sheetText(patched(workbook([['old', 'new']], { bookType: 'ods' }), { 'content.xml': edit }))).toBe(
        'new',
      );
    },
  );

  it('logs nothing of the number formats in an ODS file', async () => {
    const log = vi.spyOn(console, 'error');
    const format =
      '<number:number-style style:name="N9"><style:map style:condition="value()&gt;7" style:apply-style-name="N8"/></number:number-style>';
    const edit = (xml) => xml.replace('</office:automatic-styles>', `${format}$&`);
    await sheetText(patched(workbook([[1]], { bookType: 'ods' }), { 'content.xml': edit }));
    expect(log).not.toHaveBeenCalled();
  });

  it('leaves out the struck and the white cells of an XLS file', async () => {
    const font = (flags, colour) => record(0x31, words(200, flags, colour, 400, 0, 0, 0, 1), Buffer.from('A'));
    const formats = [0, 1, 2].map((index) => record(0xe0, words(index, 0, 0, 0, 0, 0, 0, 0, 0, 0)));
    const cells = [12, 10, 11].map((value, at) => record(0x27e, words(0, at, at, value * 4 + 2, 0)));
    expect(await sheetText(xls([font(0, 8), font(8, 8), font(0, 9), ...formats], cells))).toBe('12');
  });

  it('is refused past the limit of rows or of unpacked size', async () => {
    const repeat = (xml) => xml.replace('<table:table-row', '$& table:number-rows-repeated="1000000"');
    await expect(readSheet(patched(workbook([['a']], { bookType: 'ods' }), { 'content.xml': repeat }))).rejects.toThrow(
      'limit of 10,000 rows',
    );
    await expect(readSheet(workbook(Array(10_001).fill([1])))).rejects.toThrow('limit of 10,000 rows');
    await expect(readSheet(zipSync({ 'a.xml': new Uint8Array(41 << 20) }, { level: 0 }))).rejects.toThrow(
      'limit of 40 MB',
    );
  });
});

describe('a Word document', () => {
  const run = (text, format = '') => `<w:r><w:rPr>${format}</w:rPr><w:t>${text}</w:t></w:r>`;
  const p = (...runs) => `<w:p>${runs.join('')}</w:p>`;
  const cell = (lines, format = '') =>
    `<w:tc><w:tcPr>${format}</w:tcPr>${lines.map((line) => p(run(line))).join('')}</w:tc>`;
  async function docxText(body, parts = {}) {
    const files = Object.entries({ document: `<w:document><w:body>${body}</w:body></w:document>`, ...parts });
    return (await readDocx(zipSync(Object.fromEntries(files.map(([name, xml]) => [`word/${name}.xml`, strToU8(xml)])))))
      .text;
  }

  it('keeps the rows of a table, and repeats a merged cell', async () => {
    const rows = [
      cell(['A'], '<w:vMerge w:val="restart"/>') + cell(['Alpha &amp; Co', 'Leeds']) + cell(['12']),
      cell([''], '<w:vMerge/>') + cell([]) + cell(['800']),
      cell(['Total'], '<w:gridSpan w:val="2"/>') + cell(['812']),
    ];
    const table = `<w:tbl>${rows.map((row) => `<w:tr>${row}</w:tr>`).join('')}</w:tbl>`;
    expect(await docxText(table)).toBe('A\tAlpha & Co; Leeds\t12\nA\t\t800\nTotal\t\t812');
  });

  it('has its letterhead and footer once', async () => {
    const header = `<w:hdr>${p(run('Acme Ltd'))}</w:hdr>`;
    const parts = { footer1: `<w:ftr>${p(run('Leeds'))}</w:ftr>`, header1: header, header2: header };
    expect(await docxText(p(run('Order')), parts)).toBe('Acme Ltd\n\nOrder\n\nLeeds');
  });

  it.each(['<w:strike/>', '<w:dstrike/>', '<w:vanish/>', '<w:color w:val="FFFFFF"/>', '<w:sz w:val="2"/>'])(
    'leaves out text with %s',
    async (format) => {
      expect(await docxText(p(run('10', format), run('12', '<w:strike w:val="0"/>')))).toBe('12');
    },
  );

  it('leaves out text that a style hides, and keeps white text on a ground', async () => {
    const styles = `<w:styles><w:style w:styleId="Off"><w:rPr><w:vanish/></w:rPr></w:style>
      <w:style w:styleId="Note"><w:basedOn w:val="Off"/></w:style></w:styles>`;
    const white = run('Linz', '<w:color w:val="FFFFFF"/>');
    const row = `<w:tc>${p(white)}</w:tc><w:tc><w:tcPr><w:shd w:fill="112233"/></w:tcPr>${p(white)}</w:tc>`;
    const body = `${p('<w:pPr><w:pStyle w:val="Note"/></w:pPr>', run('10'))}<w:tbl><w:tr>${row}</w:tr></w:tbl>`;
    expect(await docxText(body, { styles })).toBe('\tLinz');
  });

  it('reads tracked changes as accepted', async () => {
    expect(await docxText(p(`<w:del>${run('10')}</w:del><w:ins>${run('12')}</w:ins>`))).toBe('12');
  });

  it('reads merged fields, tabs, check boxes and lists of choices', async () => {
    const field = (data) => `<w:r><w:fldChar><w:ffData>${data}</w:ffData></w:fldChar></w:r>`;
    const body = [
      p(
        run('City'),
        '<w:r><w:tab/><w:tab/></w:r>',
        `<w:fldSimple w:instr="MERGEFIELD city">${run('Linz')}</w:fldSimple>`,
      ),
      p(field('<w:checkBox><w:default w:val="0"/><w:checked/></w:checkBox>'), run(' Tail lift')),
      p('<w:r><w:sym w:font="Wingdings" w:char="F0A8"/></w:r>', run(' ADR')),
      p(field('<w:ddList><w:result w:val="1"/><w:listEntry w:val="Box"/><w:listEntry w:val="Reefer"/></w:ddList>')),
    ];
    expect(await docxText(body.join(''))).toBe('City\tLinz\n☒ Tail lift\n☐ ADR\nReefer');
  });

  it('is refused if it is damaged', async () => {
    await expect(readDocx(strToU8('PK\x03\x04 cut'))).rejects.toThrow('it is damaged, or is no Word document');
  });
});

it('refuses a Word file with more tags than fit in memory', async () => {
  const file = zipSync(
    { 'word/document.xml': strToU8(`<w:document>${'<w:r/>'.repeat(2_000_000)}</w:document>`) },
    { level: 0 },
  );
  await expect(async () => readDocx(file)).rejects.toThrow('limit of 2,000,000 XML tags');
});
