import { asWrongCall } from './bench-files.ts';
import { MODEL_HELP } from './model-options.ts';

const HELP = `Usage: freight-intake bench [PATH…] [OPTION…]
       freight-intake bench compare A B [--json]
       freight-intake bench pin [PATH…] (--baseline FILE | --env NAME) [--repeats N] [OPTION…]
       freight-intake bench corrupt [PATH…] --answers FILE [--kind TEXT] [--times N] [--seed N] [--json]

Scores labelled cases through the pipeline: the files and folders named, or else the bundled cases.
  compare   tells which cases were fixed and broken between two runs, and what changed in the prompt
  pin       runs the cases again and again, and records which of them pass steadily
  corrupt   spoils right answers in the ways a model errs, and counts how many are still booked

${MODEL_HELP}
                      with --dry-run: print only the requests that FILE does not answer yet
  --env NAME          take the model, the desk's own cases and the baseline from an environment
  --baseline FILE     fail only for what is worse than this baseline, and is so again in reruns
  --min-booked N      also fail if under N% of the bookable messages are booked with every field right
  --json              print the run and its summary as JSON
  --quiet             do not list the failing cases
  --breakdown         also print the figures by field and by tag
  --runs FOLDER       where runs and their reports are kept (default: out/benchmark)
  --out FILE          also write the run here
  --html FILE         also write the report here

Exit code 1: a wrong booking, a dropped order, a schema violation, or a case without a result.`;

const COMMANDS = new Map<string, () => Promise<{ run: typeof run }>>([
  ['compare', () => import('./bench-compare.ts')],
  ['pin', () => import('./bench-pin.ts')],
  ['corrupt', () => import('./bench-corrupt.ts')],
]);

export async function run(args: string[]): Promise<number> {
  if (args.includes('--help') || args.includes('-h')) {
    console.log(HELP);
    return 0;
  }
  const load = COMMANDS.get(args[0] ?? '');
  const command = await (load ? load() : import('./bench-run.ts'));
  return command.run(load ? args.slice(1) : args).catch(asWrongCall);
}
