import { type Desk, EXAMPLE_DESK } from '../domain/mail.ts';
import { FOLDERS } from '../pipeline/keys.ts';
import { CACHE_TTLS, DEFAULT_MODEL, type ModelSettings } from './models.ts';

/** What the stack tells both functions, through their environment variables. */
export interface FunctionSettings {
  bucket: string;
  environment: string;
  model: ModelSettings;
  desk: Desk;
  buildSha: string;
  review: boolean;
  /** Where `s3://` references may point. */
  places: string[];
}

/** Set by the bundler, so that a bundle names its own code wherever it runs. */
declare const BUNDLED_BUILD_SHA: string | undefined;

const GEOGRAPHIES: [region: RegExp, profile: string][] = [
  [/^eu-/, 'eu'],
  [/^us-(east|west)-/, 'us'],
  [/^ap-northeast-[13]$/, 'jp'],
  [/^ap-southeast-[24]$/, 'au'],
];

/** The prefix of the inference profiles that keep a Region's mail in its geography. */
export function geographyOf(region: string): string | undefined {
  return GEOGRAPHIES.find(([pattern]) => pattern.test(region))?.[1];
}

const listOf = (value = ''): string[] => value.split(',').filter(Boolean);

/** Only the bucket is required. */
export function readSettings(env: Record<string, string | undefined>): FunctionSettings {
  const bucket = env.RESULTS_BUCKET;
  if (!bucket) throw new Error('RESULTS_BUCKET is not set.');
  const geography = geographyOf(env.AWS_REGION ?? '');
  const modelId = env.MODEL_ID ?? (geography && `${geography}.${DEFAULT_MODEL}`);
  if (!modelId) throw new Error('MODEL_ID is not set, and this Region has no default model.');
  return {
    bucket,
    environment: env.ENVIRONMENT ?? 'local',
    model: {
      modelId,
      cacheTtl: CACHE_TTLS.find((ttl) => ttl === env.CACHE_TTL),
      ...JSON.parse(env.MODEL_OVERRIDES ?? '{}'),
    },
    desk: env.DESK_NAME ? { name: env.DESK_NAME, domains: listOf(env.DESK_DOMAINS) } : EXAMPLE_DESK,
    buildSha: typeof BUNDLED_BUILD_SHA === 'string' ? BUNDLED_BUILD_SHA : (env.BUILD_SHA ?? 'unbuilt'),
    review: env.REVIEW === 'on',
    places: [`s3://${bucket}/${FOLDERS.inbox}`, ...listOf(env.ALLOWED_S3)],
  };
}
