import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { PACKAGE_ROOT } from '../package-root.ts';

const RUNNER = join(PACKAGE_ROOT, 'infra/local/lambda-runner.mjs');

export type LogLine = Record<string, unknown>;

export interface LocalLambda {
  /** Every line that it wrote, on either stream. One that is not JSON is `{ text }`. */
  logs: LogLine[];
  /** `now` sets its clock. Throws if the process ends first, with `killed` set if `kill` ended it. */
  invoke<T>(event: unknown, now: number, remainingMs?: number): Promise<T>;
  /** Fires the next of its long timers at once. */
  hurry(): void;
  kill(): Promise<void>;
}

function parsed(text: string): LogLine {
  try {
    return { ...JSON.parse(text) };
  } catch {
    return { text };
  }
}

/** A bundle in a process of its own, with no variables but `env`. After a crash, the next call starts another. */
export function lambdaOf(bundle: string, env: NodeJS.ProcessEnv): LocalLambda {
  const logs: LogLine[] = [];
  let child: ChildProcess | undefined;
  let call: { resolve(response: never): void; reject(error: Error): void };

  function start(): ChildProcess {
    const options = { env: { NODE_NO_WARNINGS: '1', ...env }, execArgv: [], silent: true };
    const started = fork(RUNNER, [join(bundle, 'index.cjs')], options);
    let stderr = '';
    createInterface(started.stderr as NodeJS.ReadableStream).on('line', (text) => {
      stderr += `\n${text}`;
      logs.push({ text });
    });
    createInterface(started.stdout as NodeJS.ReadableStream).on('line', (text) => {
      const line = parsed(text);
      if ('response' in line) call.resolve(line.response as never);
      else logs.push(line);
    });
    started.on('close', () => {
      child = undefined;
      call.reject(Object.assign(new Error(`The function crashed.${stderr}`), { killed: started.killed }));
    });
    return started;
  }

  // A process that is dying takes no message, and its `close` says so.
  const tell = (message: object) => child?.send(message, () => {});

  return {
    logs,
    invoke(event, now, remainingMs = 300_000) {
      child ??= start();
      tell({ event, now, remainingMs });
      return new Promise((resolve, reject) => {
        call = { resolve, reject };
      });
    },
    hurry: () => tell({ hurry: true }),
    async kill() {
      if (child?.kill('SIGKILL')) await once(child, 'close');
    },
  };
}
