import { valuesOf } from '../../../shared/domain/changes.ts';
import { codesOf, type Result } from '../../../shared/domain/result.ts';

/** A model words these anew in every run. */
const FREE_TEXT = /\.(notes|description)$/;

function factsOf({ action, intent, reasons, orders }: Result): Map<string, string> {
  const codes = codesOf(reasons).sort().join(' ') || undefined;
  return new Map(valuesOf({ action, intent, reasons: codes, orders }).filter(([path]) => !FREE_TEXT.test(path)));
}

/** What a second reading of a message says otherwise, a line for each value. */
export function differences(old: Result, fresh: Result): string[] {
  const [before, after] = [factsOf(old), factsOf(fresh)];
  return [...new Set([...before.keys(), ...after.keys()])]
    .filter((path) => before.get(path) !== after.get(path) && !path.endsWith('.order_id'))
    .map((path) => `${path}: ${before.get(path) ?? 'none'} → ${after.get(path) ?? 'none'}`);
}
