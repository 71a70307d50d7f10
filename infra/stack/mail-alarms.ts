import { Duration } from 'aws-cdk-lib';
import { ComparisonOperator, type IMetric, type Metric, TreatMissingData } from 'aws-cdk-lib/aws-cloudwatch';
import type { Checked } from './settings.ts';
import { type AlarmSpec, math, type Signals } from './signals.ts';

const QUARTER = Duration.minutes(15);
const DOCTOR = 'run "freight-intake doctor --env ENV", which names the mend.';

/** A quiet desk sends no data, and none of these fires on that. */
function reaching(threshold: number, metric: IMetric, evaluationPeriods = 1) {
  return { metric, threshold, evaluationPeriods, treatMissingData: TreatMissingData.NOT_BREACHING };
}

/** A waiting message is tried again within ten minutes, so this stays on until its cause is gone. */
const any = (metric: Metric) => reaching(1, metric.with({ period: QUARTER }));

/** The alarms on the mail that passes through. */
export function mailAlarms(signals: Signals, silence: Checked['silence']): Record<string, AlarmSpec> {
  const { own, queue, deadLetterQueue, extractor } = signals;
  const actions = { booked: own('Booked'), held: own('Held'), none: own('NoOrder') };
  const total = math('FILL(booked, 0) + FILL(held, 0) + FILL(none, 0)', actions, 5);
  const ages = { unread: queue.metricApproximateAgeOfOldestMessage(), retried: own('WaitingSeconds', 'Maximum') };

  /**
   * The last 24 hours' share, less that of the 24 before and three standard errors. The count must have risen too,
   * or a weekend of newsletters would look like a jump.
   */
  function jump(action: 'held' | 'none') {
    const count = `FILL(${action}, 0)`;
    const before = '(total - DIFF(total))';
    const rise = `${count} / total - (${count} - DIFF(${count})) / ${before}`;
    const expression = `IF(${before} > 0 AND DIFF(${count}) > 0, ${rise} - 1.5 * (1 / total + 1 / ${before}) ^ 0.5, 0)`;
    return {
      ...reaching(0.1, math(expression, { total, [action]: actions[action] }, 24 * 60), 2),
      datapointsToAlarm: 1,
    };
  }

  const violations = { total, broken: own('SchemaViolations') };
  return {
    'dead letters': {
      ...reaching(1, deadLetterQueue.metricApproximateNumberOfMessagesVisible()),
      means: 'A customer wrote and no result exists, so a pickup may be missed.',
      first: 'read the message in the dead-letter queue and enter its order by hand.',
    },
    'rejected messages': {
      ...any(own('Rejected')),
      means: 'A message was broken or empty. If it was meant as an order, nobody has it.',
      first: 'list them with "freight-intake report --rejections --env ENV", and pass each reason on to its sender.',
    },
    'waiting too long': {
      ...reaching(QUARTER.toSeconds(), math('IF(retried > unread, retried, unread)', ages, 15)),
      means: 'Mail has waited a quarter of an hour. Nothing is lost, but urgent orders need a person.',
      first: 'watch the mailbox, then run "freight-intake status --env ENV". An outage drains by itself.',
    },
    throttled: {
      ...reaching(1, math('FILL(throttled, 0)', { throttled: own('Throttled') }, 15), 2),
      means: "Bedrock's token quota keeps running out, so mail waits.",
      first: "compare the model's quota in Service Quotas with the tokensPerMinute setting.",
    },
    'access denied': {
      ...any(own('AccessDenied')),
      means: 'AWS refuses the extractor the model or a place in S3. That mail waits until a person mends it.',
      first: DOCTOR,
    },
    'wrong model': {
      ...any(own('WrongModel')),
      means: 'Bedrock does not know the model, or refuses its settings. Mail waits until a person mends it.',
      first: DOCTOR,
    },
    faults: {
      ...any(own('Faults')),
      means:
        'The extractor fails on something that will not pass, such as a broken customer directory. That mail waits.',
      first: 'read the error in the dashboard\'s table "Why mail waits".',
    },
    crashes: {
      ...reaching(2, extractor.metricErrors({ period: QUARTER })),
      means: 'The extractor keeps crashing or timing out, which delays mail.',
      first: 'if it began with a deploy, roll that back. A single message that causes it is set aside by itself.',
    },
    'schema violations': {
      ...reaching(0.05, math('IF(FILL(broken, 0) >= 3, broken / total, 0)', violations, 6 * 60)),
      means: 'One answer in twenty breaks the schema. Those cost a second call, and some are held.',
      first: 'see on the dashboard whether it began with a prompt or a model, and roll that back.',
    },
    'more holds': {
      ...jump('held'),
      means: 'A far larger share is held than the day before, so the desk has more to do by hand.',
      first: 'read the reasons with "freight-intake report --env ENV".',
    },
    'more without an order': {
      ...jump('none'),
      means: 'A far larger share is marked no_order than the day before. Orders may be among them.',
      first: 'read today\'s results with "freight-intake report --day DAY --env ENV".',
    },
    ...(silence && { 'no mail': noMail(queue.metricNumberOfMessagesSent(), silence) }),
  };
}

function noMail(sent: Metric, { hours, fromUtc, toUtc }: NonNullable<Checked['silence']>): AlarmSpec {
  const mail = math('FILL(sent, 0)', { sent }, 60);
  const working = `DAY(mail) <= 5 AND HOUR(mail) >= ${fromUtc} AND HOUR(mail) < ${toUtc}`;
  return {
    ...reaching(1, math(`IF(${working}, mail, 1)`, { mail }, 60), hours),
    comparisonOperator: ComparisonOperator.LESS_THAN_THRESHOLD,
    means: `No mail has arrived for ${hours} working hours. Orders may be stuck on their way here.`,
    first: 'send a mail to the desk, and follow it to the queue.',
  };
}
