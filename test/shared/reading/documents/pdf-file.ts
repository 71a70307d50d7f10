/** Text at a point, counted from the top left of a page of 600 by 800. */
export const at = (x, y, text, size = 10) => `BT /F ${size} Tf ${x} ${800 - y} Td (${text}) Tj ET\n`;
export const stack = (x, y, lines, pitch = 12) => lines.map((line, row) => at(x, y + row * pitch, line)).join('');
/** Drawn row by row. */
export const grid = (xs, y, rows, pitch = 12) =>
  rows.flatMap((cells, row) => cells.map((cell, column) => at(xs[column], y + row * pitch, cell))).join('');
export const rectangle = (x, y, width, height) => `${x} ${800 - y - height} ${width} ${height} re `;
export const PAGE_IMAGE = 'q 600 0 0 800 0 0 cm /Im Do Q\n';

/** Not embedded, and with an encoding that a reader is expected to bring along. */
const CHINESE = `<< /Type /Font /Subtype /Type0 /BaseFont /STSong-Light /Encoding /GBK-EUC-H /DescendantFonts [
<< /Type /Font /Subtype /CIDFontType0 /BaseFont /STSong-Light /FontDescriptor << /FontName /STSong-Light /Flags 4 >>
/CIDSystemInfo << /Registry (Adobe) /Ordering (GB1) /Supplement 2 >> >> ] >>`;

/** A page is its content stream, or `{ content, entries }` with more for its dictionary, and the content's `filter`. */
export function pdfOf(pages, { catalog = '', trailer = '' } = {}) {
  const stream = (entries, data) => `<< ${entries} /Length ${data.length} >>\nstream\n${data}\nendstream`;
  const resources = `/Resources << /Font << /F 3 0 R /Chinese ${CHINESE} >> /XObject << /Im 4 0 R >> /Properties << /Layer 5 0 R >> /ExtGState << /Clear << /ca 0 >> /Faint << /ca 0.3 >> >> >>`;
  const objects = [
    `<< /Type /Catalog /Pages 2 0 R /OCProperties << /OCGs [5 0 R] /D << /OFF [5 0 R] >> >> ${catalog} >>`,
    `<< /Type /Pages /Count ${pages.length} /Kids [${pages.map((_, index) => `${6 + index * 2} 0 R`).join(' ')}] >>`,
    '<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica /Encoding /WinAnsiEncoding >>',
    stream('/Subtype /Image /Width 2 /Height 2 /ColorSpace /DeviceGray /BitsPerComponent 8', 'abcd'),
    '<< /Type /OCG /Name (Off) >>',
    ...pages.flatMap((page, index) => [
      `<< /Type /Page /Parent 2 0 R /MediaBox [0 0 600 800] ${resources} /Contents ${7 + index * 2} 0 R ${page.entries ?? ''} >>`,
      stream(page.filter ? `/Filter ${page.filter}` : '', page.content ?? page),
    ]),
  ];
  let file = '%PDF-1.7\n';
  let table = `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`;
  for (const [index, object] of objects.entries()) {
    table += `${String(file.length).padStart(10, '0')} 00000 n \n`;
    file += `${index + 1} 0 obj\n${object}\nendobj\n`;
  }
  const end = `trailer\n<< /Root 1 0 R /Size ${objects.length + 1} ${trailer} >>\nstartxref\n${file.length}\n%%EOF`;
  return Buffer.from(file + table + end, 'latin1');
}
