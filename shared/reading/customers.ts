import type { Customer, Directory } from '../domain/directory.ts';
import { sha } from '../pipeline/hash.ts';
import { rowsOf } from './csv.ts';
import { areHeadings, type Column, columnsIn } from './customer-columns.ts';
import { isText } from './sniff.ts';
import { decodeText } from './text.ts';

type Columns = Record<Column, number[]>;

const TITLE_LINES = 30;
const ADDRESS = /^(?:[^@]+@)?((?:[\p{L}\p{N}-]+\.)+[\p{L}\p{N}-]{2,})$/u;
const PLACEHOLDER = /^(?:[-–—?]+|n\/?a|none|null)$/;

/** The customers in a CSV. Where the file is ambiguous it throws, naming the row and the remedy. */
export async function readDirectory(bytes: Uint8Array): Promise<Directory> {
  if (!isText(bytes)) throw new Error('The customer directory is not a CSV file. Save the sheet as CSV.');
  const { rows, columns, firstRow } = tableOf(await decodeText(bytes));
  const customers = new Map<string, Customer>();

  for (const [index, cells] of rows.entries()) {
    const fault = (what: string): Error => new Error(`Row ${firstRow + index} of the customer directory ${what}`);
    const cell = (column: Column): string => columns[column].map((place) => cells[place] ?? '').join(';');
    const [id, name, addresses] = [cell('id'), cell('name'), addressesIn(cell('addresses'))];
    // An empty row, a subheading, a sum or the headings again.
    if (addresses.length === 0 && !(id && name)) continue;
    if (cells.every((text, place) => text === rows[0]?.[place])) continue;
    if (cells.slice(rows[0]?.length).some(Boolean)) {
      throw fault('has more cells than there are headings. Put a cell that holds the separator in quotes.');
    }
    if (!id) throw fault('has no id. Give every customer one.');
    if (/^\d[.,]\d+E\+\d+$/.test(id))
      throw fault(`has the id ${id}, which the spreadsheet rounded. Format the column as text.`);

    const customer = customers.get(id) ?? { id, name, emails: [], domains: [] };
    customers.set(id, customer);
    customer.name ||= name;
    if (name && name.toLowerCase() !== customer.name.toLowerCase())
      throw fault(`gives the id ${JSON.stringify(id)} a second name. Keep one.`);
    for (const address of addresses) {
      if (!ADDRESS.test(address)) throw fault(`has ${JSON.stringify(address)}, which is no mail address or domain.`);
      customer[address.includes('@') ? 'emails' : 'domains'].push(address);
    }
  }
  for (const customer of customers.values()) {
    Object.assign(customer, { emails: [...new Set(customer.emails)], domains: [...new Set(customer.domains)] });
  }
  if (customers.size === 0) throw new Error('The customer directory lists no customer.');
  return { sha: sha(bytes), customers: [...customers.values()] };
}

/** The rows from the headings down. The headings also show the separator. */
function tableOf(text: string): { rows: string[][]; columns: Columns; firstRow: number } {
  const lines = text.split(/\r\n?|\n/);
  for (const [index, line] of lines.slice(0, TITLE_LINES).entries()) {
    for (const separator of ['\t', ';', ',', '|']) {
      if (!areHeadings(line.split(separator))) continue;
      const rows = rowsIn(lines.slice(index).join('\n'), separator);
      const columns = columnsIn(rows[0] ?? []);
      const doubled = (['id', 'name'] as const).find((column) => columns[column].length > 1);
      if (doubled) throw new Error(`The customer directory has two columns that could be the ${doubled}. Rename one.`);
      return { rows, columns, firstRow: index + 1 };
    }
  }
  throw new Error('The customer directory needs a row of headings: id, name, and email or domain.');
}

function rowsIn(csv: string, separator: string): string[][] {
  try {
    return rowsOf(csv, separator);
  } catch {
    throw new Error('The customer directory has a quote that is never closed. Save it again from the spreadsheet.');
  }
}

/** Also as pasted from a mail program or a browser: "Anna Berg <anna@x.example>", "@x.example", "https://www.x.example/". */
function addressesIn(cell: string): string[] {
  return cell
    .toLowerCase()
    .replace(/(?<![^;\n>])(\s*\S*@[^\s,;<>]*,)?[^;\n<>@]*<([^<>]*)>/g, ';$1;$2;')
    .split(/[\s;,|]+/)
    .map((word) => word.replace(/^(?:mailto:|\*?@|\*\.|https?:\/\/(?:www\.)?|www\.(?!.*@))|\/$/g, ''))
    .filter((word) => word && word !== '/' && !PLACEHOLDER.test(word));
}
