import { recordedAnswers } from '../../infra/local/recorded-answers.ts';
import { CUSTOMERS_KEY } from '../../shared/pipeline/keys.ts';
import { take } from '../../shared/pipeline/take.ts';
import { servicesFor } from '../support/services.ts';
import { command, jsonLines, saved } from './command.ts';
import { fixed, growth } from './figures.ts';
import { dropped, withHandler } from './handler-process.ts';
import { LARGE_INPUTS } from './large-inputs.ts';

export const outcomeOf = ({ action, reasons }) => {
  const codes = new Set(reasons.map(({ code }) => code).filter((code) => code !== 'stale'));
  return [...codes].join(', ') || (action === 'no_order' ? action : 'book');
};

const answersOf = (turns) => turns.map(({ message: { id }, answer }) => ({ id, answer }));

/** Times the last message. Those before it are in the bucket already. */
async function throughLambda(bench, turns, directory) {
  const backend = recordedAnswers(answersOf(turns));
  const aws = bench.aws.reset(async (request) => (await backend(request)).input);
  if (directory) aws.objects.set(CUSTOMERS_KEY, directory);
  const bodies = turns.map(({ message }) => JSON.stringify(message));
  const event = dropped(aws, 'last.json', bodies.pop());
  const services = servicesFor(
    turns.map(({ answer }) => answer),
    { store: aws.store },
  );
  for (const body of bodies) await take({ body, enqueuedAt: new Date().toISOString() }, services);
  const used = await withHandler(bench.extractor, bench, (invoke) => invoke(event));
  return { ...used, outcome: outcomeOf(aws.results().at(-1)) };
}

function throughCommand(bench, turns, directory) {
  const messages = saved('messages.jsonl', jsonLines(turns.map(({ message }) => message)));
  const answers = saved('answers.jsonl', jsonLines(answersOf(turns)));
  const customers = directory ? ['--customers', saved('customers.csv', directory)] : [];
  return command(bench, ['extract', messages, '--answers', answers, ...customers]);
}

export async function measure(bench) {
  const rows = [];
  for (const [what, most, turnsOf, directoryOf] of LARGE_INPUTS) {
    const [lambda, cli] = [[], []];
    for (const count of [most / 10, most]) {
      const input = [turnsOf(count), directoryOf?.(count)];
      lambda.push(await throughLambda(bench, ...input));
      cli.push(await throughCommand(bench, ...input));
    }
    rows.push({ name: `${fixed(most)} ${what}`, outcome: lambda[1].outcome, runs: [lambda, cli] });
  }
  return growth('inputs', ['input', 'outcome', 'Lambda', '`extract`'], rows);
}
