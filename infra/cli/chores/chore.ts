import { type ParseArgsConfig, parseArgs } from 'node:util';
import { ENV_HELP, ENV_OPTIONS, type Environment, openEnvironment } from '../environment.ts';
import { UsageError } from '../usage.ts';
import { inPlainWords } from './faults.ts';

type Options = NonNullable<ParseArgsConfig['options']>;

interface Chore<T extends Options> {
  /** Ends with the chore's own options. */
  help: string;
  options: T;
  /** What its arguments are, and how many: one, unless said otherwise. Without it, the chore takes none. */
  takes?: string;
  least?: number;
  most?: number;
}

/** Makes a command of work on an environment. */
export function chore<const T extends Options>(
  { help, options, takes, least = 1, most = 1 }: Chore<T>,
  work: (
    environment: Environment,
    options: ReturnType<typeof parseArgs<{ options: T }>>['values'],
    words: [string, ...string[]],
  ) => Promise<number>,
): (args: string[]) => Promise<number> {
  return async (args) => {
    const all: Options = { ...options, ...ENV_OPTIONS, help: { type: 'boolean', short: 'h' } };
    const { values, positionals } = parseArgs({ args, options: all, allowPositionals: takes !== undefined });
    if (values.help) {
      console.log(`${help}\n${ENV_HELP}`);
      return 0;
    }
    if (takes && (positionals.length < least || positionals.length > most)) throw new UsageError(`Give ${takes}.`);
    const name = values.env as string | undefined;
    try {
      return await work(await openEnvironment(name), values as never, positionals as [string]);
    } catch (error) {
      throw error instanceof UsageError ? error : new Error(inPlainWords(error, name));
    }
  };
}

export const counted = (count: number, noun: string): string =>
  `${count.toLocaleString('en-US')} ${noun}${count === 1 ? '' : 's'}`;
