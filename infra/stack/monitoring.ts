import { Stack } from 'aws-cdk-lib';
import { Alarm } from 'aws-cdk-lib/aws-cloudwatch';
import { SnsAction } from 'aws-cdk-lib/aws-cloudwatch-actions';
import { PolicyStatement, ServicePrincipal } from 'aws-cdk-lib/aws-iam';
import { type ITopic, Topic } from 'aws-cdk-lib/aws-sns';
import { EmailSubscription, UrlSubscription } from 'aws-cdk-lib/aws-sns-subscriptions';
import { Construct } from 'constructs';
import { dashboard } from './dashboard.ts';
import { mailAlarms } from './mail-alarms.ts';
import { alarmPrefixOf } from './outputs.ts';
import { promptAlarms } from './prompt-alarms.ts';
import type { Checked } from './settings.ts';
import { signalsOf, type Watched } from './signals.ts';

/** Gives the topic to which every alarm goes. */
export function monitoring(parent: Construct, watched: Watched, settings: Checked): ITopic {
  const scope = new Construct(parent, 'Monitoring');
  const { environment, alarmEmail, alarmUrl, silence } = settings;
  // It has no key: alarms hold no mail, and cannot publish under the key that AWS manages.
  const topic = new Topic(scope, 'Alarms', { enforceSSL: true });
  // `enforceSSL` replaces the default policy, which was what let alarms publish.
  topic.addToResourcePolicy(
    new PolicyStatement({
      principals: [new ServicePrincipal('cloudwatch.amazonaws.com')],
      actions: ['sns:Publish'],
      resources: [topic.topicArn],
      conditions: { StringEquals: { 'aws:SourceAccount': Stack.of(scope).account } },
    }),
  );
  if (alarmEmail) topic.addSubscription(new EmailSubscription(alarmEmail));
  if (alarmUrl) topic.addSubscription(new UrlSubscription(alarmUrl));

  const signals = signalsOf(environment, watched);
  const specs = { ...mailAlarms(signals, silence), ...promptAlarms(signals) };
  const alarms = Object.entries(specs).map(([name, { means, first, ...condition }]) => {
    const runbook = `docs/runbook.md#${name.replaceAll(' ', '-')}`;
    const alarm = new Alarm(scope, name, {
      ...condition,
      alarmName: `${alarmPrefixOf(environment)}${name}`,
      alarmDescription: `${means} First: ${first.replaceAll('ENV', environment)} See ${runbook}`,
    });
    alarm.addAlarmAction(new SnsAction(topic));
    return alarm;
  });
  dashboard(scope, environment, signals, alarms);
  return topic;
}
