import { lintedDraft } from '../prompt/compile.ts';
import { builtFiles, PROMPT_FOLDER, writeFiles } from '../prompt/project.ts';

export async function run(_args: string[]): Promise<number> {
  const { compiled, prompt } = lintedDraft(PROMPT_FOLDER);
  writeFiles(builtFiles(compiled));
  if (prompt.warning) console.error(prompt.warning);
  return 0;
}
