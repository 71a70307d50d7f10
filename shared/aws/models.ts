/** US dollars for a million tokens. `cacheWrite` is for the five-minute cache. */
export interface Price {
  input: number;
  output: number;
  cacheWrite: number;
  cacheRead: number;
}

export const CACHE_TTLS = ['5m', '1h'] as const;
export type CacheTtl = (typeof CACHE_TTLS)[number];

/** What a model accepts and costs. */
export interface Traits {
  /** The prefixes of its inference profiles, as far as they are known. */
  profiles: string[];
  price?: Price;
  /** Above this many prompt tokens, every price is `factor` times as high. */
  longPrompt?: { tokens: number; factor: number };
  /** A shorter prefix is not cached. */
  cacheMinimum: number;
  /** Empty if it takes no cache point. */
  cacheTtls: readonly CacheTtl[];
  forcedTool: boolean;
  /** What to send as `thinking`. With `always` nothing is sent, and thinking spends `maxTokens`. */
  thinking?: 'disabled' | 'between_tools' | 'always';
  /** Left out where the model refuses any but its default. */
  temperature?: number;
  /** Whether the tool's schema may hold only `type`, `properties` and `required` at its top. */
  bareSchema?: boolean;
  /** The most that we ask for. */
  maxTokens: number;
  /** Images in one request; 0 if it cannot see. */
  maxImages: number;
  /** Whether it sees the pages of a PDF only when citations are on. */
  citations?: boolean;
}

export const DEFAULT_MODEL = 'anthropic.claude-haiku-5-5';
export const DEFAULT_MODEL_ID = `eu.${DEFAULT_MODEL}`;
export const DEFAULT_CACHE_TTL: CacheTtl = '1h';

const usd = (input: number, output: number, cacheWrite: number, cacheRead: number): Price => ({
  input,
  output,
  cacheWrite,
  cacheRead,
});

const CLAUDE = {
  profiles: ['global', 'us', 'eu'],
  cacheMinimum: 512,
  cacheTtls: CACHE_TTLS,
  forcedTool: false,
  maxTokens: 32_000,
  maxImages: 20,
  citations: true,
};

/** By the exact id after the profile's prefix. Prices are list prices on `global.`. */
export const MODELS: Record<string, Traits> = {
  [DEFAULT_MODEL]: {
    ...CLAUDE,
    profiles: ['global', 'us', 'eu', 'au', 'jp'],
    price: usd(0.1, 0.5, 0.125, 0.01),
    longPrompt: { tokens: 100_000, factor: 5 },
    forcedTool: true,
    thinking: 'disabled',
  },
  'anthropic.claude-sonnet-5': {
    ...CLAUDE,
    profiles: ['global', 'us', 'eu', 'au'],
    price: usd(2, 10, 2.5, 0.2),
    cacheMinimum: 1024,
    forcedTool: true,
    thinking: 'disabled',
  },
  'anthropic.claude-sonnet-5-5': { ...CLAUDE, price: usd(2, 10, 2.5, 0.1), thinking: 'between_tools' },
  'anthropic.claude-opus-5-5': { ...CLAUDE, price: usd(4, 20, 5, 0.2), thinking: 'always' },
  'anthropic.claude-sonnet-5-6': { ...CLAUDE, price: usd(2, 10, 2.5, 0.1), thinking: 'always' },
  'anthropic.claude-opus-5-6': { ...CLAUDE, price: usd(4, 20, 5, 0.2), thinking: 'always' },
  'anthropic.claude-haiku-4-5-20251001-v1:0': {
    ...CLAUDE,
    price: usd(1, 5, 1.25, 0.1),
    cacheMinimum: 4096,
    forcedTool: true,
    temperature: 0,
  },
  'amazon.nova-2-lite-v1:0': {
    profiles: ['global', 'us', 'eu', 'jp'],
    price: usd(0.3, 2.5, 0, 0.075),
    cacheMinimum: 1000,
    cacheTtls: ['5m'],
    forcedTool: true,
    temperature: 0,
    bareSchema: true,
    maxTokens: 32_000,
    maxImages: 5,
  },
};

/** What any model with tools accepts. */
const UNLISTED: Traits = {
  profiles: [],
  cacheMinimum: 4096,
  cacheTtls: [],
  forcedTool: false,
  maxTokens: 8192,
  maxImages: 0,
};
const UNLISTED_CLAUDE: Traits = { ...CLAUDE, profiles: [], cacheMinimum: 4096, cacheTtls: ['5m'] };
const LOCAL: Traits = { ...UNLISTED, price: usd(0, 0, 0, 0), cacheMinimum: 0, cacheTtls: ['5m'], forcedTool: true };

export const isLocal = (modelId: string): boolean => /^local(:|$)/.test(modelId);

/** Takes `eu.anthropic.…`, or its ARN, apart. */
export function splitModelId(modelId: string): { profile?: string; model: string } {
  const id = modelId.replace(/^arn:.*\//, '');
  const profile = /^(global|us|us-gov|eu|au|jp|ca|apac)\./.exec(id)?.[1];
  return { profile, model: profile ? id.slice(profile.length + 1) : id };
}

export function traitsOf(modelId: string): Traits {
  if (isLocal(modelId)) return LOCAL;
  const { model } = splitModelId(modelId);
  const listed = Object.hasOwn(MODELS, model) ? MODELS[model] : undefined;
  return listed ?? (model.startsWith('anthropic.') ? UNLISTED_CLAUDE : UNLISTED);
}

export interface ModelSettings {
  modelId: string;
  /** Falls back to five minutes on a model that has no longer cache. */
  cacheTtl?: CacheTtl;
  /** What the account really pays, in place of the list price. */
  price?: Price;
  thinking?: Traits['thinking'];
}

export function cacheTtlOf({ modelId, cacheTtl = DEFAULT_CACHE_TTL }: ModelSettings): CacheTtl | undefined {
  const { cacheTtls } = traitsOf(modelId);
  return cacheTtls.includes(cacheTtl) ? cacheTtl : cacheTtls[0];
}

export type Tokens = Record<keyof Price, number>;

const GEOGRAPHIC_SURCHARGE = 1.1;

/** The cost of one call in US dollars, if the model's price is known. */
export function costOf(tokens: Tokens, settings: ModelSettings): number | undefined {
  const { price: listPrice, longPrompt } = traitsOf(settings.modelId);
  const price = settings.price ?? listPrice;
  if (!price) return undefined;
  const writePrice = cacheTtlOf(settings) === '1h' ? 2 * price.input : price.cacheWrite;
  const perMillion =
    tokens.input * price.input +
    tokens.output * price.output +
    tokens.cacheWrite * writePrice +
    tokens.cacheRead * price.cacheRead;
  const isLong = longPrompt && tokens.input + tokens.cacheWrite + tokens.cacheRead > longPrompt.tokens;
  const isGeographic = !settings.price && splitModelId(settings.modelId).profile !== 'global';
  return (perMillion / 1e6) * (isLong ? longPrompt.factor : 1) * (isGeographic ? GEOGRAPHIC_SURCHARGE : 1);
}
