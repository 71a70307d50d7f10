import { type CellObject, SSF } from '@e965/xlsx';

/** Quoted text, escaped characters, padding, and colours, conditions or locales in brackets. */
const NOT_CODES = /"[^"]*"|[\\_*].|\[(?![hms]+\])[^\]]*\]/gi;
/** Postcodes and other numbers that are names: 00000, 00-000, 000 00. */
const PADDED = /^0[0 -]*0$/;
const SECONDS_A_DAY = 86_400;

const two = (value: number): string => String(value).padStart(2, '0');

function dateOrTime(serial: number, codes: string, date1904: boolean): string {
  if (/\[h+\]/i.test(codes)) return SSF.format('[hh]:mm', serial);
  const moment = SSF.parse_date_code(Math.round(serial * SECONDS_A_DAY) / SECONDS_A_DAY, { date1904 });
  if (!moment) return String(serial);
  const date = `${moment.y}-${two(moment.m)}-${two(moment.d)}`;
  const time = `${two(moment.H)}:${two(moment.M)}`;
  const showsTime = /[hs]/i.test(codes);
  if (showsTime && !/[dy]/i.test(codes)) return time;
  // A formula that copies an empty date cell gives day 0.
  if (serial < 1) return serial === 0 ? '' : time;
  return showsTime && time !== '00:00' ? `${date} ${time}` : date;
}

/** Without the noise of binary fractions, and never with three decimals, which could be read as thousands. */
function plain(value: number): string {
  const digits = String(Number(value.toPrecision(15)));
  return /^-?[1-9]\d{0,2}\.\d{3}$/.test(digits) ? `${digits}0` : digits;
}

/** What a format writes beside the digits: the `kg` of `0 "kg"`, or a currency. */
function literalsIn(format: string): string {
  const literals = format.matchAll(/"([^"]*)"|\\(.)|\[\$([^\]-]*)[^\]]*\]|\[[^\]]*\]|[_*].|(\p{Sc})/gu);
  return Array.from(literals, (match) => match.slice(1).join('')).join('');
}

function number(value: number, format: string, date1904: boolean): string {
  const [positive = ''] = format.split(';');
  const codes = positive.replace(NOT_CODES, '');
  if (SSF.is_date(positive)) return dateOrTime(value, codes, date1904);
  if (codes.includes('%')) return `${plain(value * 100)}%`;
  if (PADDED.test(codes.trim()) && Number.isInteger(value)) return SSF.format(positive, value);
  const firstDigit = positive.replace(NOT_CODES, (text) => ' '.repeat(text.length)).search(/[0#?]|General/i);
  if (firstDigit < 0) return plain(value);
  return literalsIn(positive.slice(0, firstDigit)) + plain(value) + literalsIn(positive.slice(firstDigit));
}

function valueText({ t: type, v: value, z: format }: CellObject, date1904: boolean): string {
  // The format with which people hide a cell.
  if (format === ';;;') return '';
  if (type === 'n') return number(Number(value), String(format ?? ''), date1904);
  // The value of a failed formula is the number of its error.
  if (type === 'e') return '#ERROR';
  return type === 'z' ? '' : String(value ?? '');
}

/** A cell on one line, from its raw value: what the library would display is formatted for the US. */
export function cellText(cell: CellObject, date1904: boolean): string {
  const notes = (cell.c ?? []).map((note) => ` (${note.t.trim()})`).join('');
  return (valueText(cell, date1904) + notes).replace(/\s+/g, ' ').trim();
}
