const MONTHS = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec'];

/** The zone names of RFC 2822, and the European ones that mail programs write all the same. */
const ZONES: Record<string, string> = {
  ...{ Z: 'Z', UT: 'Z', UTC: 'Z', GMT: 'Z', BST: '+01:00', CET: '+01:00', CEST: '+02:00', EET: '+02:00' },
  ...{ EEST: '+03:00', EST: '-05:00', EDT: '-04:00', CST: '-06:00', CDT: '-05:00', MST: '-07:00', MDT: '-06:00' },
  ...{ PST: '-08:00', PDT: '-07:00' },
};

const ISO_DAY = /^(\d{4}-\d\d-\d\d)(?:[T ]|$)/i;
const MAIL_DAY = /^(?:[a-z]{3,9},? ?)?(\d\d?)[ -]([a-z]{3})[a-z]*[ -](\d{4}|\d\d)(?: |$)/i;
const TIME = /^(\d\d?):(\d\d)(?::(\d\d)(\.\d+)?)? ?(.*)$/;
const OFFSET = /^(?:GMT|UTC)?([+-]\d\d):?(\d\d)?(?: ?[([A-Z].*)?$/;

/**
 * An ISO 8601 or RFC 2822 time as ISO 8601 in its own offset, since passing through UTC would move "tomorrow".
 * One without an offset keeps its day and hour.
 */
export function timestampOf(written = ''): string | undefined {
  const { day, rest } = splitDay(written.trim().replace(/\s+/g, ' '));
  const time = TIME.exec(rest || '00:00');
  if (!day || !time) return undefined;
  const [, hour = '', minute, second = '00', fraction = '', zone = ''] = time;
  const offset = offsetOf(zone);
  const stamp = `${day}T${hour.padStart(2, '0')}:${minute}:${second}${fraction}${offset}`;
  if (!offset || Number.isNaN(Date.parse(stamp))) return undefined;
  // Date.parse takes 30 February for 2 March.
  return new Date(day).toISOString().startsWith(day) ? stamp : undefined;
}

function splitDay(text: string): { day?: string; rest?: string } {
  const iso = ISO_DAY.exec(text);
  if (iso) return { day: iso[1], rest: text.slice(iso[0].length) };
  const mail = MAIL_DAY.exec(text);
  if (!mail) return {};
  const [whole, day = '', monthName = '', year = ''] = mail;
  const month = String(MONTHS.indexOf(monthName.toLowerCase()) + 1);
  const fullYear = year.padStart(4, Number(year) < 50 ? '20' : '19');
  return { day: `${fullYear}-${month.padStart(2, '0')}-${day.padStart(2, '0')}`, rest: text.slice(whole.length) };
}

function offsetOf(zone: string): string | undefined {
  const numeric = OFFSET.exec(zone);
  if (numeric) return `${numeric[1]}:${numeric[2] ?? '00'}`.replace('-00:00', '+00:00');
  return ZONES[zone.split(' ')[0]?.toUpperCase() || 'Z'];
}
