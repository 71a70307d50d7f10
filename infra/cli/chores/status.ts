import { CloudWatchClient, DescribeAlarmsCommand } from '@aws-sdk/client-cloudwatch';
import { clientOptions } from '../../../shared/aws/client.ts';
import { ACTIONS, type Result } from '../../../shared/domain/result.ts';
import { FOLDERS } from '../../../shared/pipeline/keys.ts';
import { alarmPrefixOf } from '../../stack/outputs.ts';
import type { Environment } from '../environment.ts';
import { table } from '../terminal.ts';
import { chore, counted } from './chore.ts';
import { inPlainWords } from './faults.ts';
import { stateOf } from './queues.ts';
import { describeControls, servicesOf } from './services.ts';
import { minuteOf, SINCE_HELP, sinceOf } from './since.ts';
import { keysSince, readAll, resultsSince } from './stored.ts';

const help = `Usage: freight-intake status --env NAME [--since WHEN]

Shows the queues, the brake, the alarms that are firing, and for each prompt its results and the bookings marked wrong.

  --since WHEN        which results to count: ${SINCE_HELP} (default: 24h)`;

export const run = chore({ help, options: { since: { type: 'string' } } }, async (environment, options) => {
  const { name, outputs, settings, store } = environment;
  const since = sinceOf(options.since ?? '24h');
  const failed = (error: unknown) => `Unknown. ${inPlainWords(error, name)}`;
  const [queue, dead, controls, alarms, results, rejections, resolutions] = await Promise.all([
    stateOf(outputs.queueUrl, environment),
    stateOf(outputs.deadLetterQueueUrl, environment),
    describeControls(environment, servicesOf(environment)).catch(failed),
    firingAlarms(environment).catch(failed),
    resultsSince(since, environment),
    keysSince(FOLDERS.rejected, since, environment),
    store.list(FOLDERS.resolutions),
  ]);
  const wrong = await readAll<{ prompt_sha: string }>(
    resolutions.filter((key) => key.endsWith('/wrong.json')),
    store,
  );
  const then = (count: number, command: string) => (count > 0 ? `. See: freight-intake ${command} --env ${name}` : '');
  console.log(
    table([
      ['environment', `${name}, for ${settings.desk.name}, with ${settings.model.modelId}`],
      ['booking', controls],
      ['queue', `${queue.waiting} waiting, ${queue.hidden} in work or waiting for another try`],
      ['dead letters', `${dead.waiting}${then(dead.waiting, 'redrive')}`],
      ['alarms', alarms],
      ['results', `${results.length} since ${minuteOf(since)}`],
      ['rejections', `${rejections.length}${then(rejections.length, 'report --rejections')}`],
    ]),
  );
  if (results.length + wrong.length > 0)
    console.log(
      `\n${byPrompt(
        results,
        wrong.map(({ prompt_sha }) => prompt_sha),
      )}`,
    );
  return 0;
});

async function firingAlarms({ isLocal, name, access }: Environment): Promise<string> {
  if (isLocal) return 'The local services have none.';
  const prefix = alarmPrefixOf(name);
  const { MetricAlarms = [] } = await new CloudWatchClient({ ...clientOptions(), ...access }).send(
    new DescribeAlarmsCommand({ AlarmNamePrefix: prefix, StateValue: 'ALARM' }),
  );
  const names = MetricAlarms.map(({ AlarmName = '' }) => AlarmName.slice(prefix.length));
  return names.length === 0 ? 'None is firing.' : `${counted(names.length, 'alarm')} firing: ${names.join(', ')}`;
}

/** A booking is often found wrong days later, so those are counted over all time. */
function byPrompt(results: Result[], wrongShas: string[]): string {
  const shas = new Set([...results.map(({ provenance }) => provenance.prompt_sha), ...wrongShas]);
  const rows = [...shas].map((sha) => {
    const own = results.filter(({ provenance }) => provenance.prompt_sha === sha);
    const counts = ACTIONS.map((wanted) => own.filter(({ action }) => action === wanted).length);
    const costs = own.flatMap(({ provenance }) => provenance.cost_usd ?? []);
    const cost = costs.length < own.length ? 'unknown' : costs.reduce((sum, usd) => sum + usd, 0).toFixed(4);
    const wrong = wrongShas.filter((other) => other === sha).length;
    return [sha, own[0]?.provenance.prompt_version ?? '', ...counts, cost, wrong].map(String);
  });
  return table([['PROMPT_SHA', 'VERSION', 'BOOK', 'HOLD', 'NO_ORDER', 'USD', 'MARKED WRONG, EVER'], ...rows]);
}
