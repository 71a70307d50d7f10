import { fork } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { createInterface } from 'node:readline';

/** A bundle in a process of its own, with no variables but `env`. After a crash, the next call starts another. */
export function lambdaOf(bundle, env) {
  /** Every line that it logged, parsed. */
  const logs = [];
  let child = null;
  let call = null;

  function start() {
    const runner = join(import.meta.dirname, 'lambda-runner.mjs');
    const options = { env: { NODE_NO_WARNINGS: '1', ...env }, execArgv: [], silent: true };
    let stderr = '';
    child = fork(runner, [join(bundle, 'index.mjs')], options);
    child.stderr.on('data', (text) => {
      stderr += text;
    });
    createInterface(child.stdout).on('line', (text) => {
      const line = JSON.parse(text);
      if ('response' in line) call.resolve(line.response);
      else logs.push(line);
    });
    child.on('close', () => {
      child = null;
      call.reject(new Error(`The function crashed. ${stderr}`));
    });
  }

  return {
    logs,
    invoke(event, now, remainingMs = 300_000) {
      if (!child) start();
      child.send({ event, now, remainingMs });
      return new Promise((resolve, reject) => {
        call = { resolve, reject };
      });
    },
    async kill() {
      if (child?.kill('SIGKILL')) await once(child, 'close');
    },
  };
}
