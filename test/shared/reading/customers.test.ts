import fc from 'fast-check';
import { zipSync } from 'fflate';
import iconv from 'iconv-lite';
import { describe, expect, it } from 'vitest';
import { readDirectory } from '../../../shared/reading/customers.ts';

const customersIn = async (csv, encoding = 'utf8') => (await readDirectory(iconv.encode(csv, encoding))).customers;
const MUELLER = { id: '007', name: 'Müller, Söhne', emails: ['a@m.example', 'b@m.example'], domains: ['m.example'] };

describe('the customer directory', () => {
  it.each([
    ['utf8', '\ufeffid,name,emails,domains\n007,"Müller, Söhne",a@m.example;b@m.example,m.example'],
    [
      'cp1252',
      'Kunden 2027;;;\r\n;;;\r\nKunden-Nr.;Firma;E-Mail;Domäne\r\n007;Müller, Söhne;A@M.example, b@m.example;@m.example\r\n;;;\r\nSumme;;;',
    ],
    [
      'utf16',
      'Customer ID\tName\tCompany\tEmail 1\tEmail 2\tDomain\r\n007\tAnna\tMüller, Söhne\ta@m.example\tb@m.example\thttps://www.m.example/',
    ],
    [
      'utf8',
      'sep=;\n"ID";"NAME";"Email / Domain"\n007;Müller, Söhne;"Berg, Anna <a@m.example>; b@m.example, Al <b@m.example>\nm.example"',
    ],
    [
      'utf8',
      'id;name;email\r007;Müller, Söhne;a@m.example\rid;name;email\r007;;b@m.example m.example\r007;Müller, Söhne;n/a',
    ],
  ])('reads the same customer however it was saved (%#)', async (encoding, csv) => {
    expect(await customersIn(csv, encoding)).toEqual([MUELLER]);
  });

  it('keeps any name, with any separator', async () => {
    const name = fc.string({ unit: fc.constantFrom(...'aö ,;"|\t\n') }).map((inner) => `A${inner}z`);
    const keeps = fc.asyncProperty(name, fc.constantFrom(...',;\t|'), async (name, separator) => {
      const rows = [
        ['id', 'name', 'domain'],
        ['1', `"${name.replaceAll('"', '""')}"`, 'm.example'],
      ];
      expect((await customersIn(rows.map((row) => row.join(separator)).join('\n')))[0].name).toBe(name);
    });
    await fc.assert(keeps, { seed: 1 });
  });

  it('needs no names', async () => {
    expect(await customersIn('id,domain\n1,m.example')).toEqual([
      { id: '1', name: '', emails: [], domains: ['m.example'] },
    ]);
  });

  it('lets customers share a domain', async () => {
    expect(await customersIn('id,name,domain\n1,A,m.example\n2,B,m.example')).toHaveLength(2);
  });

  it.each([
    ['', 'row of headings'],
    ['1,A,a@m.example', 'row of headings'],
    ['id,who,email\n1,A,a@m.example', 'row of headings'],
    ['id,name,email', 'no customer'],
    ['id,name,name,email', 'two columns that could be the name'],
    ['Title\n\nid,name,email\n\n,A,a@m.example', /Row 5 .* no id/],
    ['id,name,email\n1,A,a at m.example', /Row 2 .* no mail address/],
    ['id,name,email\n1,A,a@m.example\n1,B,b@m.example', /Row 3 .* second name/],
    ['id;name;email\n1,23E+11;A;a@m.example', 'rounded'],
    ['id,name,email\n1,A,a@m.example,b@m.example', /Row 2 .* more cells/],
    ['Title\nid,name,email\n1,"A,a@m.example', 'quote'],
  ])('names the cause when it cannot be read (%#)', async (csv, cause) => {
    await expect(customersIn(csv)).rejects.toThrow(cause);
  });

  it('asks for CSV when given a workbook', async () => {
    await expect(readDirectory(zipSync({ a: Buffer.of(1) }))).rejects.toThrow('Save the sheet as CSV');
  });
});
