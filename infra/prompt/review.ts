import type { Draft } from './compile.ts';
import type { Finding } from './finding.ts';
import { type LintOptions, lint, locate } from './lint.ts';
import { coverage, type Sample } from './samples.ts';

export interface Review extends Draft {
  findings: Finding[];
  examples: Sample[];
}

/** Lints a draft, and tries it on the benchmark's cases. */
export async function review(draft: Draft, casesFolder: string, options?: LintOptions): Promise<Review> {
  const { sources, prompt } = draft;
  const { examples, unfired } = await coverage(prompt, casesFolder);
  const warning = {
    rule: 'never-fired',
    severity: 'warning',
    problem: 'No benchmark case fires it, so nothing measures it.',
    mend: `Add a case to ${casesFolder} that does, or widen its trigger.`,
  } as const;
  const warnings = unfired.map((fragment) => locate({ ...warning, at: [fragment, 'triggers_when'] }, sources));
  return { ...draft, examples, findings: [...lint(sources, prompt, options), ...warnings] };
}
