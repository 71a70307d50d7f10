import { parseArgs } from 'node:util';
import { type Draft, draftOf } from '../prompt/compile.ts';
import { annotation, type Finding, formatFinding, isError } from '../prompt/finding.ts';
import {
  asJson,
  CASES_FOLDER,
  type Files,
  GRAPH_JSON,
  GRAPH_PAGE,
  PROMPT_FOLDER,
  stalePaths,
  writeFiles,
} from '../prompt/project.ts';
import { review } from '../prompt/review.ts';
import { viewOf } from '../prompt/view.ts';
import { note, plain } from './terminal.ts';

function tally(findings: Finding[]): string {
  const errors = findings.filter(isError).length;
  return `Lint errors: ${errors}. Warnings: ${findings.length - errors}.`;
}

export async function lint(args: string[]): Promise<number> {
  const { values } = parseArgs({ args, options: { model: { type: 'string' } } });
  const { findings } = await review(draftOf(PROMPT_FOLDER), CASES_FOLDER, { modelId: values.model });
  for (const finding of findings) {
    console.log(plain(formatFinding(finding, PROMPT_FOLDER)));
    if (process.env.GITHUB_ACTIONS) console.log(plain(annotation(finding, PROMPT_FOLDER)));
  }
  note(tally(findings));
  return findings.some(isError) ? 1 : 0;
}

export async function graphFiles(draft: Draft): Promise<Files> {
  const { graphPage } = await import('../prompt/page.ts');
  const reviewed = await review(draft, CASES_FOLDER);
  const view = viewOf(reviewed);
  if (view.findings.length > 0) note(`${tally(view.findings)} "freight-intake prompt lint" lists them.`);
  return { [GRAPH_JSON]: asJson(view), [GRAPH_PAGE]: await graphPage({ ...view, examples: reviewed.examples }) };
}

export async function graph(args: string[]): Promise<number> {
  const { values } = parseArgs({ args, options: { check: { type: 'boolean' } } });
  const files = await graphFiles(draftOf(PROMPT_FOLDER));
  if (!values.check) writeFiles(files);
  const stale = stalePaths(files);
  for (const path of stale) note(`${path} is stale. Run "freight-intake prompt graph".`);
  if (stale.length === 0) note(`${GRAPH_PAGE} is up to date.`);
  return stale.length === 0 ? 0 : 1;
}
