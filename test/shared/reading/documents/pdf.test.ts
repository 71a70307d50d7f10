import { deflateSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { readPdf } from '../../../../shared/reading/documents/pdf.ts';
import { at, grid, PAGE_IMAGE, pdfOf, rectangle, stack } from './pdf-file.ts';

const textOf = async (...pages) => (await readPdf(pdfOf(pages))).text;
const FROM = ['Loading', 'Nordholz GmbH', 'Am Hafen 12', 'D-21079 Hamburg'];
const TO = ['Unloading', 'Baumarkt AG', 'Ringweg 7', 'A-4020 Linz'];
const BOXES = `${FROM.join('\n')}\n\n${TO.join('\n')}`;
const ROWS = FROM.map((line, row) => [line, TO[row]]);
const tabbed = (rows) => rows.map((cells) => cells.join('\t')).join('\n');

describe('the layout of a PDF', () => {
  it.each([
    ['box by box', stack(50, 200, FROM) + stack(300, 200, TO)],
    ['right box first', stack(300, 200, TO) + stack(50, 200, FROM)],
    ['line by line', grid([50, 300], 200, ROWS)],
    ['on baselines of their own', stack(50, 200, FROM) + stack(300, 205, TO, 14)],
  ])('keeps boxes apart that are drawn %s', async (_, page) => {
    expect(await textOf(page)).toBe(BOXES);
  });

  it('keeps the rows of a table, with its empty cells', async () => {
    const rows = [
      ['Goods', 'Pallets', 'Kg'],
      ['Screws', '12', '800'],
      ['Nuts', '', '300'],
      ['Bolts', '4', '500'],
    ];
    expect(await textOf(grid([50, 200, 300], 200, rows))).toBe(tabbed(rows));
  });

  it('takes no columns of small numbers for the labels of two forms', async () => {
    expect(
      await textOf(
        grid([50, 99, 150, 199], 200, [
          [1, 2, 3, 4],
          [0, 0, 1, 2],
        ]),
      ),
    ).toBe('1\t2\t3\t4\n0\t0\t1\t2');
  });

  it('joins the lines of a wrapped cell', async () => {
    const xs = [50, 150, 300];
    const page =
      grid(xs, 200, [
        ['Pickup', 'Alpha Ltd,', '800'],
        ['', 'Leeds', ''],
      ]) + grid(xs, 230, [['Drop', 'Beta BV', '300']]);
    expect(await textOf(page)).toBe('Pickup\tAlpha Ltd, Leeds\t800\nDrop\tBeta BV\t300');
  });

  it('parts two figures that only a line stands between', async () => {
    expect(await textOf(`${at(50, 200, '12')}${rectangle(63, 188, 0.5, 16)}f ${at(66, 200, '800')}`)).toBe('12\t800');
  });

  it('makes no number of the digits in a narrow table, nor of raised minutes', async () => {
    expect(await textOf(grid([50, 59, 68, 77], 200, [[1, 2, 3, 4]]))).toBe('1 2 3 4');
    expect(await textOf(at(50, 200, '8') + at(55.6, 196, '30', 7) + at(67, 200, 'Uhr'))).toBe('8 30 Uhr');
  });

  it('keeps each value with its label when all values are drawn first', async () => {
    const page = stack(150, 200, ['Alpha Ltd', 'LS1 4AB', '12/01/2027']) + stack(50, 200, ['Name', 'Postcode', 'Date']);
    expect(await textOf(page)).toBe('Name\tAlpha Ltd\nPostcode\tLS1 4AB\nDate\t12/01/2027');
  });

  it('keeps two forms apart that stand side by side', async () => {
    const page = grid([50, 120, 300, 370], 200, [
      ['From:', 'Alpha', 'To:', 'Beta'],
      ['City:', 'Leeds', 'City:', 'Lille'],
    ]);
    expect(await textOf(page)).toBe('From:\tAlpha\nCity:\tLeeds\n\nTo:\tBeta\nCity:\tLille');
  });

  it.each([
    [at(50, 200, 'S P E D I T I O N'), 'SPEDITION'],
    [`4 Tc ${at(50, 200, 'ORDER 4711')}`, 'ORDER 4711'],
    [at(50, 200, 'L x W x H 1 2 3 4'), 'L x W x H 1 2 3 4'],
    [`12 Tw ${at(50, 200, 'Wir zahlen nach vierzig Tagen')}`, 'Wir zahlen nach vierzig Tagen'],
    [at(50, 200, '12 pallets') + at(50.3, 200, '12 pallets'), '12 pallets'],
  ])('reads spaced or doubled print as words (%#)', async (page, text) => {
    expect(await textOf(page)).toBe(text);
  });

  it('keeps a header and a footer once, and outside a box that the page cuts', async () => {
    const margins = (page) => at(50, 30, 'Order 4711') + at(50, 780, `Acme Ltd, page ${page} of 2`);
    const text = await textOf(
      margins(1) + grid([50, 300], 660, ROWS.slice(0, 2)),
      margins(2) + grid([50, 300], 120, ROWS.slice(2)),
    );
    expect(text).toBe(`Order 4711\n\n${BOXES}\n\nAcme Ltd, page 1 of 2`);
  });

  it('keeps the dates under two boxes with their own box', async () => {
    const dates = [
      ['Date', 'Time', 'Date', 'Time'],
      ['12.01.2027', '0800', '14.01.2027', '1500'],
    ];
    expect(await textOf(grid([50, 300], 200, ROWS) + grid([50, 200, 300, 450], 300, dates))).toBe(
      [FROM.join('\n'), 'Date\tTime\n12.01.2027\t0800', TO.join('\n'), 'Date\tTime\n14.01.2027\t1500'].join('\n\n'),
    );
  });

  it('has the dates beside one stop before the next stop', async () => {
    const stop = (y, lines, day) => stack(50, y, lines) + stack(300, y, ['Appointment', day, 'all day']);
    expect(await textOf(stop(200, FROM, 'Monday') + stop(262, TO, 'Friday'))).toMatch(
      /Hamburg.*Monday.*Unloading.*Friday/s,
    );
  });

  it('keeps a label that comes with every stop in its row', async () => {
    const rows = [
      ['Pickup', 'Leeds', 'Date:', '12/01/2027'],
      ['Drop', 'Lille', 'Date:', '14/01/2027'],
    ];
    expect(await textOf(grid([50, 120, 300, 370], 200, rows))).toBe(tabbed(rows));
  });

  it('takes no labels for the lines of a wrapped cell', async () => {
    const rows = [
      ['PU 1', 'Name:', 'Alpha', 'Date:', '01/19/27'],
      ['', 'City:', 'Tulsa', 'Hours:', '0800-1pm'],
    ];
    expect(await textOf(grid([50, 100, 150, 300, 370], 200, rows))).toBe(
      'PU 1\tName:\tAlpha\n\tCity:\tTulsa\n\nDate:\t01/19/27\nHours:\t0800-1pm',
    );
  });

  it('ends a table that is drawn column by column at a line that runs across it', async () => {
    const columns = [
      ['Stop', 'Load', 'Drop'],
      ['City', 'Leeds', 'Lille'],
      ['Kg', '800', '800'],
    ];
    const note = 'Furniture fittings on pallets, no exchange';
    const page = at(50, 260, note) + columns.map((cells, column) => stack(50 + column * 150, 200, cells)).join('');
    expect(await textOf(page)).toBe(`Stop\tCity\tKg\nLoad\tLeeds\t800\nDrop\tLille\t800\n\n${note}`);
  });

  it('gives the headings of a table to the values under them', async () => {
    const above = [
      ['Carrier', 'Alpha', 'Order', '4711'],
      ['Rate', '640', 'Truck', 'Box'],
    ];
    const below = [
      ['From', 'To', 'Date'],
      ['Leeds', 'Lille', '27/01/2027'],
    ];
    const page = grid([50, 150, 300, 450], 200, above) + grid([150, 300, 450], 236, below);
    expect(await textOf(page)).toBe(`${tabbed(above)}\n\n${tabbed(below)}`);
  });

  it('reads boxes whose frames are typed', async () => {
    const rows = ROWS.map(([from, to]) => ['|', from, '|', to, '|']);
    expect(await textOf(at(40, 188, `+${'-'.repeat(120)}+`) + grid([40, 50, 290, 300, 450], 200, rows))).toBe(BOXES);
  });

  it('joins the boxes that a page cuts if their labels are set to the right', async () => {
    const text = await textOf(grid([50, 300], 660, ROWS.slice(0, 2)), grid([56, 306], 120, ROWS.slice(2)));
    expect(text).toBe(BOXES);
  });

  it('keeps the header of a second order', async () => {
    expect(await textOf(at(50, 30, 'Order 1'), at(50, 30, 'Order 2'))).toBe('Order 1\n\nOrder 2');
  });

  it('keeps rows that are alike at the foot of each page', async () => {
    const page = stack(50, 680, Array(8).fill('1 pallet'));
    expect((await textOf(page, page)).match(/pallet/g)).toHaveLength(16);
  });

  it('reads a page that lies on its side', async () => {
    const content = grid([50, 300], 200, ROWS);
    expect(await textOf({ content, entries: '/Rotate 90' })).toBe(BOXES);
  });

  it('keeps a watermark out of the lines that it crosses', async () => {
    const watermark = 'BT /F 40 Tf 0.7 0.7 -0.7 0.7 60 560 Tm (CANCELLED) Tj ET';
    expect(await textOf(grid([50, 300], 200, ROWS) + watermark)).toBe(`${BOXES}\n\nCANCELLED`);
  });

  it('gives every word once, wherever it stands', async () => {
    const place = fc.tuple(
      fc.integer({ min: 0, max: 9 }),
      fc.integer({ min: 0, max: 60 }),
      fc.integer({ min: 6, max: 11 }),
    );
    const places = fc.uniqueArray(place, { selector: ([x, y]) => `${x} ${y}`, maxLength: 80, size: 'max' });
    const property = fc.asyncProperty(places, async (all) => {
      const text = await textOf(
        all.map(([x, y, size], index) => at(20 + x * 55, 150 + y * 7, `word${index}`, size)).join(''),
      );
      expect(text.split(/\s+/).filter(Boolean).sort()).toEqual(all.map((_, index) => `word${index}`).sort());
    });
    await fc.assert(property, { seed: 1, numRuns: 30 });
  });
});

describe('a PDF form', () => {
  const field = (y, entries) => `<< /Subtype /Widget /T (f${y}) /Rect [150 ${797 - y} 300 ${810 - y}] ${entries} >>`;

  it('has each filled value and box beside its label', async () => {
    const box = '/FT /Btn /AP << /N << /Yes 4 0 R >> >>';
    const fields = [
      field(200, '/FT /Tx /V (Hamburg)'),
      field(220, '/FT /Ch /Ff 131072 /V (r) /Opt [[(r) (Reefer)]]'),
      field(240, `${box} /V /Yes /AS /Yes`),
      field(260, `${box} /V /Off /AS /Off`),
      field(280, '/FT /Tx /F 2 /V (hidden)'),
    ];
    const content = stack(50, 200, ['City', 'Truck', 'Tail lift', 'ADR'], 20);
    expect(await textOf({ content, entries: `/Annots [${fields.join(' ')}]` })).toBe(
      'City\tHamburg\nTruck\tReefer\nTail lift\t☒\nADR\t☐',
    );
  });

  it('tells drawn boxes that are ticked from those that are not', async () => {
    const boxes = [192, 212, 232].map((y) => `${rectangle(50, y, 9, 9)}S `).join('');
    const page = `${boxes}50 579 m 59 588 l S ${at(51, 240, 'X')}${stack(63, 200, ['ADR', 'Tail lift', 'Exchange'], 20)}`;
    expect((await textOf(page)).split(/\n+/)).toEqual(['☐ ADR', '☒ Tail lift', '☒ Exchange']);
  });
});

describe('text in a PDF', () => {
  const words = at(50, 300, 'to Minsk');
  const cover = rectangle(40, 285, 200, 20);

  it.each([
    ['white', `1 g ${words}`],
    ['in the colour of its ground', `0 0 1 rg ${cover}f ${words}`],
    ['without ink', `3 Tr ${words}`],
    ['transparent', `/Clear gs ${words}`],
    ['tiny', at(50, 300, 'to Minsk', 1)],
    ['off the page', at(700, 300, 'to Minsk')],
    ['painted over', `${words}1 g ${cover}f`],
    ['on a layer that is off', `/OC /Layer BDC ${words}EMC`],
    ['struck out', `${words}50 503 m 88 503 l S`],
  ])('is left out if it is %s', async (_, hidden) => {
    expect(await textOf(at(50, 200, 'Order') + hidden)).toBe('Order');
  });

  it.each([
    ['white on a dark bar', `${cover}f 1 g ${words}`],
    ['white on a picture', `${PAGE_IMAGE}1 g ${words}`],
    ['under a marker', `${words}/Faint gs 1 1 0 rg ${cover}f`],
    ['under a fill that is clipped away', `${words}${rectangle(0, 0, 9, 9)}W n 1 g ${cover}f`],
    ['underlined', `${words}50 498.5 m 88 498.5 l S`],
    ['crossed by the line of a table', `${words}20 503 m 500 503 l S`],
  ])('is kept if it is %s', async (_, page) => {
    expect(await textOf(page)).toBe('to Minsk');
  });
});

describe('a PDF that is not all text', () => {
  it('counts pictures of pages as scans, under a stamp or unseen text too', async () => {
    const pages = [PAGE_IMAGE, PAGE_IMAGE + at(50, 200, 'RECEIVED'), `${PAGE_IMAGE}3 Tr ${at(50, 300, '18 pallets')}`];
    expect(await readPdf(pdfOf(pages))).toEqual({ text: 'RECEIVED', scannedPages: 3 });
  });

  it('counts a page as a scan if some of its text is in a font that cannot be read', async () => {
    const page = `${at(50, 200, 'Order')}BT /Chinese 10 Tf 50 500 Td <c9cfbaa3> Tj ET`;
    expect(await readPdf(pdfOf([page]))).toEqual({ text: 'Order', scannedPages: 1 });
  });

  it('takes neither an empty page nor printed letter paper for a scan', async () => {
    const letter = PAGE_IMAGE + stack(50, 200, Array(20).fill('Please collect twelve pallets'));
    expect(await readPdf(pdfOf(['', letter]))).not.toHaveProperty('scannedPages');
  });

  const picture = (x, y, width, height) => `q ${width} 0 0 ${height} ${x} ${800 - y - height} cm /Im Do Q\n`;
  it.each([
    ['a screenshot', picture(50, 450, 400, 200), 1],
    ['a pasted row of a table', picture(50, 450, 500, 40), 1],
    ['a screenshot in strips', Array.from({ length: 20 }, (_, at) => picture(50, 450 + at * 10, 400, 10)).join(''), 1],
    ['a logo and a stamp', picture(400, 20, 160, 60) + picture(300, 500, 200, 120), undefined],
    ['a letterhead', picture(0, 0, 600, 120) + picture(0, 720, 600, 80) + picture(0, 0, 40, 800), undefined],
    ['a watermark', picture(40, 180, 400, 300), undefined],
  ])('tells whether %s on a page of text needs a look', async (_, pictures, scans) => {
    const page = pictures + stack(50, 200, Array(20).fill('Please collect twelve pallets'));
    expect((await readPdf(pdfOf([page]))).scannedPages).toBe(scans);
  });

  it('gives all of a compressed page or refuses it, wherever it is damaged', async () => {
    const packed = deflateSync(grid([50, 300], 200, ROWS));
    const textIn = (data) =>
      textOf({ content: data.toString('latin1'), filter: '/FlateDecode' }).catch((error) => error.message);
    expect(await textIn(packed)).toBe(BOXES);
    const damage = fc.record({
      at: fc.integer({ min: 1, max: packed.length - 1 }),
      byte: fc.nat(255),
      cut: fc.boolean(),
    });
    const property = fc.asyncProperty(damage, async ({ at, byte, cut }) => {
      const text = await textIn(cut ? packed.subarray(0, at) : Buffer.from(packed).fill(byte, at, at + 1));
      expect([BOXES, 'one of its pages is damaged']).toContain(text);
    });
    await fc.assert(property, { seed: 1, numRuns: 60 });
  });

  const key = `<${'ab'.repeat(32)}>`;
  const locked = `/ID [<00> <00>] /Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O ${key} /U ${key} >>`;
  it.each([
    [pdfOf([''], { trailer: locked }), 'it is protected by a password'],
    [pdfOf([at(50, 200, 'Order')]).subarray(0, 300), 'it is damaged, or is no PDF'],
    [pdfOf([`${at(50, 200, 'Order')}BT /F 10 Tf (to Mi`]), 'one of its pages is damaged'],
    [pdfOf([deflateSync(at(50, 200, 'Order')).toString('latin1')]), 'one of its pages is damaged'],
    [pdfOf(Array(101).fill('')), 'it is over the limit of 100 pages'],
    [pdfOf([''], { catalog: '/Collection << /View /D >>' }), 'it is a PDF portfolio, which cannot be read'],
  ])('is refused with the reason (%#)', async (bytes, message) => {
    await expect(readPdf(bytes)).rejects.toMatchObject({ name: 'Unreadable', message });
  });
});
