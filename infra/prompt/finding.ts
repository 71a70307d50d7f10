import { closest } from 'fastest-levenshtein';

export interface Finding {
  rule: string;
  severity: 'error' | 'warning';
  /** The fragment that it is about, if any. */
  id?: string;
  /** Within the prompt folder. */
  file: string;
  line: number;
  problem: string;
  mend: string;
}

/** A fault that the user can mend: its message is all that they need. */
export class PromptError extends Error {}

export function isError(finding: Finding): boolean {
  return finding.severity === 'error';
}

export function suggest(wrong: string, names: readonly string[]): string {
  return `Did you mean "${closest(wrong, names)}"?`;
}

export function formatFinding({ file, line, severity, problem, mend, rule }: Finding, folder: string): string {
  return `${folder}/${file}:${line}: ${severity}: ${problem} ${mend} [${rule}]`;
}

/** The line that makes GitHub show a finding beside the code. */
export function annotation({ file, line, severity, problem, mend, rule }: Finding, folder: string): string {
  const message = `${problem} ${mend}`.replace(/[%\r\n]/g, encodeURIComponent);
  const path = `${folder}/${file}`.replace(/[%\r\n:,]/g, encodeURIComponent);
  return `::${severity} file=${path},line=${line},title=prompt lint ${rule}::${message}`;
}
