export type FaultKind =
  'throttled' | 'unavailable' | 'timeout' | 'access_denied' | 'model_not_found' | 'bad_configuration';

const HINTS: Record<FaultKind, string> = {
  throttled:
    "Bedrock's quota is used up for now. If no call ever passes, the account's token quota for this model may be 0: " +
    'raise it in Service Quotas.',
  unavailable: 'The model could not be reached or failed. This usually passes by itself.',
  timeout: 'The model did not answer in time. This usually passes by itself.',
  access_denied:
    'Check the credentials, and that they allow bedrock:InvokeModel on the inference profile and on its model in ' +
    "every Region. An account's first call also needs a payment method and aws-marketplace:Subscribe.",
  model_not_found:
    "Check the model id and the Region, and that Anthropic's use-case form was submitted for this account.",
  bad_configuration:
    'Check that a Region is set, and that the model id names an inference profile of its geography, such as ' +
    'eu.anthropic.claude-haiku-5-5, of a model that takes tools.',
};

/** A failure that is ours or AWS's, never the message's: the message must wait. It is safe to log. */
export class ModelFault extends Error {
  override name = 'ModelFault';
  readonly kind: FaultKind;
  readonly hint: string;
  readonly #detail: string;

  constructor(kind: FaultKind, cause: Error) {
    super(`The model call failed (${kind}, ${cause.name}). ${HINTS[kind]}`);
    this.kind = kind;
    this.hint = HINTS[kind];
    this.#detail = cause.message;
  }

  /** The service's own words. They can quote the mail, so they are for a terminal and never for a log. */
  detail(): string {
    return this.#detail;
  }
}

const KINDS: Record<string, FaultKind> = {
  ThrottlingException: 'throttled',
  ModelNotReadyException: 'throttled',
  ServiceQuotaExceededException: 'throttled',
  ModelTimeoutException: 'timeout',
  AbortError: 'timeout',
  CredentialsProviderError: 'access_denied',
};

const KINDS_BY_STATUS: Record<number, FaultKind> = {
  400: 'bad_configuration',
  401: 'access_denied',
  403: 'access_denied',
  404: 'model_not_found',
  429: 'throttled',
};

export type SdkError = Error & { $metadata?: { httpStatusCode?: number } };

export function faultOf(error: SdkError): ModelFault {
  if (/model identifier is invalid/i.test(error.message)) return new ModelFault('model_not_found', error);
  if (error.message === 'Region is missing') return new ModelFault('bad_configuration', error);
  const kind = KINDS[error.name] ?? KINDS_BY_STATUS[error.$metadata?.httpStatusCode ?? 0];
  return new ModelFault(kind ?? 'unavailable', error);
}

export interface Failure {
  code: 'extraction_failed' | 'unreadable_attachment';
  message: string;
}

const TOO_LONG = /(input|prompt) is too long|too many (input tokens|total text bytes)|context (window|length|limit)/i;
const BAD_PICTURE = /\b(image|document|pdf)s?\b/i;

/** Why Bedrock will never take this message, if the message is to blame. */
export function failureOf(error: SdkError, call: { hasPictures: boolean; isRepair: boolean }): Failure | undefined {
  const isInvalid = error.name === 'ValidationException';
  if (error.$metadata?.httpStatusCode === 413 || (isInvalid && TOO_LONG.test(error.message))) {
    return { code: 'extraction_failed', message: 'The message is too long for the model.' };
  }
  if (isInvalid && call.hasPictures && BAD_PICTURE.test(error.message)) {
    return { code: 'unreadable_attachment', message: 'The model could not open a scan or photo.' };
  }
  // The same settings have just been accepted, so it is the broken answer that Bedrock will not take back.
  if (isInvalid && call.isRepair) {
    return { code: 'extraction_failed', message: "The model's answer broke the schema beyond repair." };
  }
  if (error.name === 'ModelErrorException') {
    return { code: 'extraction_failed', message: 'The model failed twice while it wrote its answer.' };
  }
  return undefined;
}
