import { note } from './terminal.ts';
import { isUsageError, UsageError } from './usage.ts';

interface Command {
  about: string;
  load(): Promise<{ run(args: string[]): Promise<number> }>;
}

/** Each command is loaded only when it is called, and answers `--help` itself. */
const COMMANDS: Record<string, Command> = {
  extract: { about: 'read mails and files into orders', load: () => import('./extract.ts') },
  demo: {
    about: 'send the example mails through a local queue, the handler and a local bucket',
    load: () => import('./demo.ts'),
  },
  bench: { about: 'score labelled cases, compare runs or pin a baseline', load: () => import('./bench.ts') },
  case: { about: 'turn a stored result, corrected, into a benchmark case', load: () => import('./case.ts') },
  prompt: { about: 'build, lint or draw the prompt in shared/prompts/', load: () => import('./prompt.ts') },
  soak: {
    about: 'run the deployed bundle under load and faults, and check that nothing is lost',
    load: () => import('./soak.ts'),
  },
  serve: {
    about: 'keep a local queue, bucket and model up; the commands below reach them with --env local',
    load: () => import('./chores/serve.ts'),
  },
  doctor: { about: 'check an environment, and give the mend for each fault', load: () => import('./chores/doctor.ts') },
  send: { about: 'send files to an environment', load: () => import('./chores/send.ts') },
  status: { about: 'show its queues, alarms and latest results', load: () => import('./chores/status.ts') },
  show: { about: 'print one result, with its message', load: () => import('./chores/show.ts') },
  report: {
    about: 'list open holds, rejections or results, also as a page or CSV',
    load: () => import('./chores/report.ts'),
  },
  resolve: { about: 'close a hold, or mark a booking as wrong', load: () => import('./chores/resolve.ts') },
  review: { about: 'switch the brake on or off', load: () => import('./chores/review.ts') },
  customers: { about: 'check and upload the customer directory', load: () => import('./chores/customers.ts') },
  redrive: { about: 'give dead letters another try', load: () => import('./chores/redrive.ts') },
  replay: {
    about: 'read stored messages with the present prompt, and list what changes',
    load: () => import('./chores/replay.ts'),
  },
  forget: { about: "erase a message, or a sender's mail", load: () => import('./chores/forget.ts') },
};

const HELP = `Reads freight mail and books it, holds it with the reason, or marks it as no order.

Usage: freight-intake COMMAND [OPTION…]

${Object.entries(COMMANDS)
  .map(([name, { about }]) => `  ${name.padEnd(9)} ${about}`)
  .join('\n')}

Try:   freight-intake extract order.eml
More:  freight-intake COMMAND --help

Exit code: 0 when all went well, 1 when an input got no result or a check failed, 2 for a wrong call.`;

async function main([name, ...args]: string[]): Promise<number> {
  if (name === undefined) {
    console.error(HELP);
    return 2;
  }
  if (['--help', '-h', 'help'].includes(name)) {
    if (args[0]) return main([args[0], '--help']);
    console.log(HELP);
    return 0;
  }
  if (name === '--version') {
    console.log((await import('../../package.json')).default.version);
    return 0;
  }
  const command = Object.hasOwn(COMMANDS, name) ? COMMANDS[name] : undefined;
  try {
    if (!command) throw new UsageError(`There is no command "${name}".`);
    return await (await command.load()).run(args);
  } catch (error) {
    for (const line of (error as Error).message.split('\n')) note(line);
    if (!isUsageError(error)) return 1;
    note(`See: freight-intake ${command ? name : ''} --help`);
    return 2;
  }
}

// A reader such as `head` may stop listening.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
  process.exit();
});
// The SDK's versions are pinned to ones that run on Node 20.
process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED = 'true';
process.exitCode = await main(process.argv.slice(2));
