import { rmSync } from 'node:fs';
import { dirname } from 'node:path';
import { LOCAL_OUTPUTS } from '../../infra/local/serve-address.ts';
import { take } from '../../shared/pipeline/take.ts';
import { servicesFor } from '../support/services.ts';
import { command, jsonLines, saved } from './command.ts';
import { BUCKET } from './fake-aws.ts';
import { fixed, growth, times } from './figures.ts';
import { directoryOf } from './large-inputs.ts';
import { numberIn, orderAnswer, orderMail } from './orders.ts';

const RESULTS = 10_000;
const MAILS = 1000;
const today = new Date().toISOString();

/** Fills the bucket with the results of so many messages. Every fifth lacks its size, and is held. */
async function fill(aws, count) {
  const answerTo = (n) => {
    const answer = orderAnswer(n);
    if (n % 5 === 0) delete answer.orders[0].goods;
    return answer;
  };
  aws.reset((request) => answerTo(numberIn(request)));
  const services = servicesFor([({ text }) => answerTo(numberIn({ messages: text }))], {
    store: aws.store,
    now: () => new Date(),
  });
  for (let n = 0; n < count; n++) await take({ body: JSON.stringify(orderMail(n)), enqueuedAt: today }, services);
  const variables = JSON.stringify({ RESULTS_BUCKET: BUCKET, MODEL_ID: 'local', MODEL_ENDPOINT: aws.url });
  const queues = { queueUrl: `${aws.url}/0/messages`, deadLetterQueueUrl: `${aws.url}/0/dead-letters` };
  aws.objects.set(LOCAL_OUTPUTS.key, JSON.stringify({ bucket: BUCKET, ...queues, variables }));
}

/** The folders of so many mails and of so many cases, and their answers. */
function files(count) {
  const folder = (name, contentOf) => {
    rmSync(dirname(saved(`${name}/0.json`, '')), { recursive: true });
    return dirname(times(count, (n) => saved(`${name}/${n}.json`, JSON.stringify(contentOf(n))))[0]);
  };
  const answers = saved(
    'answers.jsonl',
    jsonLines(times(count, (n) => ({ id: orderMail(n).id, answer: orderAnswer(n) }))),
  );
  const cases = folder('cases', (n) => ({ message: orderMail(n), expected: { action: 'book' } }));
  return { mails: folder('mails', orderMail), cases, answers: ['--answers', answers] };
}

export async function measure(bench) {
  const env = ['--env', `local:${new URL(bench.aws.url).port}`];
  const day = ['--day', today.slice(0, 10), ...env];
  const out = (name) => saved(name, '');
  const rows = new Map();

  async function time(name, outcome, args) {
    if (!rows.has(name)) rows.set(name, { name: `\`${name}\``, outcome, runs: [[]] });
    rows.get(name).runs[0].push(await command(bench, [...name.split(' '), ...args]));
  }

  for (const share of [0.1, 1]) {
    await fill(bench.aws, RESULTS * share);
    const results = `${fixed(RESULTS)} results`;
    await time('report', results, env);
    await time('report --csv', results, [out('report.csv'), ...day]);
    await time('report --html', results, [out('report.html'), ...day]);
    await time('status', results, env);
    await time('show', results, ['order-7', ...env]);

    await fill(bench.aws, MAILS * share);
    const { mails, cases, answers } = files(MAILS * share);
    const some = `${fixed(MAILS)} messages`;
    await time('forget --sender', some, ['anna.berg@nordholz.example', ...env]);
    await time('replay', some, ['--since', '1d', ...env]);
    await time('send', some, [mails, ...env]);
    await time('extract --html', some, [out('results.html'), mails, ...answers]);
    await time('extract --dry-run', some, [mails]);
    await time('bench', some, [cases, ...answers, '--runs', dirname(out('runs/.keep'))]);
    await time('customers', '50,000 customers', [saved('customers.csv', directoryOf(50_000 * share)), ...env]);
  }
  return growth('results or files', ['command', 'over', ''], [...rows.values()]);
}
