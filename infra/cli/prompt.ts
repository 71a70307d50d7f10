import { UsageError } from './usage.ts';

const HELP = `Usage: freight-intake prompt COMMAND

Works on shared/prompts/ under the current folder.

  build [--check]      compile the YAML into the constant; --check writes nothing, and fails
                       when YAML, constant and lock disagree
  lint [--model ID]    find contradictions; ID is the model whose cache minimum counts
  graph [--check]      write docs/prompts/prompt-graph.html and .json; --check fails when they are stale
  explain FILE…        the fragments that fire for a message or case, why, and the prompt as sent;
                       for a stored result, the fragments that it was made with
                       [--desk NAME] [--desk-domain NAME] [--model ID]
  edit [FRAGMENT…] --find TEXT --replace TEXT --expect N
                       replace exactly N matches and build, or write nothing
  release [--major | --minor | --patch]
                       lint, then write the next version (minor unless told), its lock entry,
                       the constant and the graph
  diff [A [B]]         what changed between two versions or hashes; A is the last release
                       and B the files as they stand, unless given`;

type Command = (args: string[]) => number | Promise<number>;

const COMMANDS = new Map<string, () => Promise<Command>>([
  ['build', async () => (await import('./prompt-build.ts')).build],
  ['lint', async () => (await import('./prompt-review.ts')).lint],
  ['graph', async () => (await import('./prompt-review.ts')).graph],
  ['explain', async () => (await import('./prompt-explain.ts')).explain],
  ['edit', async () => (await import('./prompt-build.ts')).edit],
  ['release', async () => (await import('./prompt-release.ts')).release],
  ['diff', async () => (await import('./prompt-release.ts')).diff],
]);

export async function run([name = '', ...args]: string[]): Promise<number> {
  if ([name, ...args].some((arg) => arg === '--help' || arg === '-h')) {
    console.log(HELP);
    return 0;
  }
  const load = COMMANDS.get(name);
  if (!load) throw new UsageError(`"prompt" takes one of: ${[...COMMANDS.keys()].join(', ')}.`);
  return (await load())(args);
}
