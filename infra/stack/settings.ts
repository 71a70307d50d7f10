import { RetentionDays } from 'aws-cdk-lib/aws-logs';
import * as z from 'zod/mini';
import { toDotPath } from 'zod/v4/core';
import { BENCHMARK_DEFAULTS } from '../../functions/benchmark/settings.ts';
import { CACHE_TTLS } from '../../shared/aws/models.ts';
import { EXAMPLE_DESK } from '../../shared/domain/mail.ts';
import { LEAST_TOKENS_PER_MINUTE } from './capacity.ts';

const text = (pattern: RegExp, what: string) => z.string(what).check(z.regex(pattern, what));
const list = <T extends z.ZodMiniType>(item: T) => z._default(z.array(item, 'a list'), []);

function whole(least: number, most = Number.MAX_SAFE_INTEGER): z.ZodMiniInt {
  const what = `a whole number ${most === Number.MAX_SAFE_INTEGER ? `of at least ${least}` : `from ${least} to ${most}`}`;
  return z.int(what).check(z.gte(least, what), z.lte(most, what));
}

const LOG_DAYS = Object.values(RetentionDays).filter((days) => typeof days === 'number' && days <= 3653) as number[];
const IAM = String.raw`arn:aws[\w-]*:iam::\d{12}:(root|(role|user)/[\w+=,.@/-]+)`;
const SERVICE = String.raw`arn:aws[\w-]*:(sns|events|ses):[\w-]+:\d{12}:[\w./:-]+`;
const dollars = z.number('US dollars').check(z.gte(0, 'US dollars, not below 0'));

const Place = z.object({
  /** With it, a deploy with another account's credentials is refused. */
  account: z.optional(text(/^\d{12}$/, "twelve digits in quotes, such as '123456789012'")),
  region: text(/^[a-z]{2}(-[a-z]+)+-\d$/, "a Region such as 'eu-central-1'"),
});

const Settings = z.strictObject({
  /** Names the alarms, metrics, events and Athena database. Default: `dev`. */
  environment: z._default(text(/^[a-z][a-z\d-]{0,29}$/, 'up to 30 small letters, digits and hyphens'), 'dev'),
  /** The forwarder that runs this. Mail from its domains is its own staff's. Default: the example desk. */
  desk: z._default(
    z.strictObject(
      {
        name: text(/\S/, "the company's name"),
        domains: z
          .array(text(/^[a-z\d-]+(\.[a-z\d-]+)+$/i, "a mail domain such as 'desk.example', without @"), 'a list')
          .check(z.minLength(1, 'a list of at least one mail domain')),
      },
      '{ name, domains }',
    ),
    EXAMPLE_DESK,
  ),
  /** A Bedrock inference profile. Default: the default model, kept within the Region's geography. */
  model: z.optional(text(/^[\w.:/-]+$/, 'a Bedrock inference profile id or ARN')),
  cacheTtl: z.optional(z.enum(CACHE_TTLS, CACHE_TTLS.map((ttl) => `'${ttl}'`).join(' or '))),
  /** US dollars for a million tokens, where the account does not pay the list price. */
  price: z.optional(z.strictObject({ input: dollars, output: dollars, cacheWrite: dollars, cacheRead: dollars })),
  /** This environment's part of the account's quota for the model. It sets concurrency and batch size. */
  tokensPerMinute: z._default(whole(LEAST_TOKENS_PER_MINUTE), 2_000_000),
  /** The most that one benchmark run may spend. */
  benchmarkUsd: z._default(dollars.check(z.gt(0, 'more than 0')), BENCHMARK_DEFAULTS.maxUsd),
  /** Holds every would-be booking, whatever `freight-intake review` says. */
  review: z._default(z.boolean('true or false'), false),
  alarmEmail: z.optional(z.email('one mail address')),
  /** A pager's endpoint for SNS. */
  alarmUrl: z.optional(text(/^https:\/\/\S+$/, 'an https:// address')),
  /** Raises an alarm after so many working hours in a row without mail, Monday to Friday. */
  silence: z.optional(
    z
      .strictObject({ hours: whole(1, 24), fromUtc: whole(0, 23), toUtc: whole(1, 24) }, '{ hours, fromUtc, toUtc }')
      .check(
        z.refine((day) => day.hours <= day.toUtc - day.fromUtc, 'no more hours than lie between fromUtc and toUtc'),
      ),
  ),
  /** Who may enqueue, or drop files in the inbox, besides those whom this account's own policies allow. */
  senders: list(
    text(
      new RegExp(`^(${IAM}|${SERVICE})$`),
      'the ARN of an IAM role or user, SNS topic, EventBridge rule or SES rule',
    ),
  ),
  /** Who may read results and rejections, besides those whom this account's own policies allow. */
  readers: list(text(new RegExp(`^${IAM}$`), 'the ARN of an IAM role or user')),
  /** Where `s3://` references may point, besides the bucket's own inbox. */
  allowedS3: list(text(/^s3:\/\/[a-z\d][a-z\d.-]{2,62}(\/[^*?,$]*)?$/, "a place such as 's3://bucket/folder/'")),
  /** Days after which mail and results are deleted. Default: never. */
  retentionDays: z.optional(whole(30)),
  logDays: z._default(z.literal(LOG_DAYS, `one of ${LOG_DAYS.join(', ')}`), 90),
  /** Encrypts the bucket and the queues with your own key. Default: keys that AWS manages. */
  kmsKeyArn: z.optional(text(/^arn:aws[\w-]*:kms:[\w-]+:\d{12}:key\/[\w-]+$/, "a KMS key's ARN, not its alias")),
});

export type Settings = z.input<typeof Settings>;
export type Checked = z.output<typeof Settings>;
export type Environment = z.input<typeof Place> & Omit<Settings, 'environment'>;

export class SettingsError extends Error {
  override name = 'SettingsError';

  constructor(environment: string, faults: string[]) {
    super([`The settings of ${environment} cannot be deployed:`, ...faults].join('\n  '));
  }
}

function check<T>(schema: z.ZodMiniType<T>, environment: string, value: unknown): T {
  const { data, error } = schema.safeParse(value, { reportInput: true });
  if (!error) return data;
  const faults = error.issues.flatMap((issue) =>
    issue.code === 'unrecognized_keys'
      ? issue.keys.map((key) => `${toDotPath([...issue.path, key])} is not a setting.`)
      : `${toDotPath(issue.path)} must be ${issue.message}, but is ${JSON.stringify(issue.input) ?? 'missing'}.`,
  );
  throw new SettingsError(environment, faults);
}

export const checkSettings = (settings: Settings): Checked => check(Settings, settings.environment ?? 'dev', settings);

export function checkPlace(environment: string, place: z.input<typeof Place>): z.output<typeof Place> {
  return check(Place, environment, place);
}

/** Why `prod` may not book yet. */
export function whyUnready({ environment, desk, alarmEmail, alarmUrl }: Checked): string[] {
  if (environment !== 'prod') return [];
  const isExample = desk.name === EXAMPLE_DESK.name || desk.domains.some((own) => EXAMPLE_DESK.domains.includes(own));
  return [
    ...(isExample ? ['it still has the example desk (set desk)'] : []),
    ...(alarmEmail || alarmUrl ? [] : ['its alarms reach nobody (set alarmEmail or alarmUrl)']),
  ];
}
