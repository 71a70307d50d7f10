import { UsageError } from '../usage.ts';

const MS = { h: 3_600_000, d: 86_400_000 };

export const SINCE_HELP = 'a UTC day such as 2027-01-04, or 12h or 7d back';

/** Midnight of a UTC day, if the text is one. */
export function startOfDay(text: string): Date | undefined {
  const start = new Date(`${text}T00:00:00Z`);
  return start.toJSON()?.slice(0, 10) === text ? start : undefined;
}

export function sinceOf(text: string, now = Date.now()): Date {
  const [, count, unit] = /^(\d{1,4}) ?([hd])$/i.exec(text) ?? [];
  const since = unit ? new Date(now - Number(count) * MS[unit.toLowerCase() as 'h' | 'd']) : startOfDay(text);
  if (!since) throw new UsageError(`--since takes ${SINCE_HELP}, but not "${text}".`);
  return since;
}

export const minuteOf = (time: Date): string => `${time.toISOString().slice(0, 16).replace('T', ' ')} UTC`;
