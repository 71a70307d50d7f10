import type { SQSRecord } from 'aws-lambda';
import { type FaultKind, ModelFault } from '../../shared/aws/bedrock-faults.ts';
import { errorFields, type Fields, log, statusOf } from '../../shared/aws/log.ts';
import { emit, type MetricName, type Metrics } from '../../shared/aws/metrics.ts';
import { codesOf, type Result } from '../../shared/domain/result.ts';
import type { Outcome } from '../../shared/pipeline/services.ts';
import { receivesOf } from './attempts.ts';
import type { ExtractorServices } from './services.ts';

const METRIC_OF_ACTION = { book: 'Booked', hold: 'Held', no_order: 'NoOrder' } as const;
const METRIC_OF_FAULT: Partial<Record<FaultKind, MetricName>> = {
  throttled: 'Throttled',
  access_denied: 'AccessDenied',
  model_not_found: 'WrongModel',
  bad_configuration: 'WrongModel',
};
const PASSING_ERRORS = new Set(['TimeoutError', 'ThrottlingException', 'OutOfTime', 'Stalled', 'NotAnnounced']);
const PASSING_STATUSES = new Set([408, 409, 429]);
const NETWORK_CODE = /^(ECONN|EPIPE|ETIMEDOUT|ENOTFOUND|EAI_AGAIN|EHOST|ENET)/;

function fieldsOf(record: SQSRecord, { prompt }: ExtractorServices): Fields {
  return { message_id: record.messageId, receives: receivesOf(record), prompt_sha: prompt.sha };
}

export function logRecord(event: string, record: SQSRecord, services: ExtractorServices, fields: Fields): void {
  log(event, { ...fieldsOf(record, services), ...fields });
}

/**
 * A result counts in the delivery that stored it. What raises an alarm by itself counts in every delivery: the one
 * that stored it may have died, or never have heard that its write took effect.
 */
export function reportOutcome(outcome: Outcome, record: SQSRecord, services: ExtractorServices): void {
  const { environment, prompt } = services;
  const fields = { ...fieldsOf(record, services), key: outcome.key };
  if ('result' in outcome && !outcome.fresh) {
    log('repeated', fields);
  } else if ('result' in outcome) {
    const metrics = { ...metricsOf(outcome.result), ...(prompt.warning && { HashMismatch: 1 }) };
    emit(environment, 'decided', metrics, { ...fields, ...summaryOf(outcome.result) });
  } else if ('rejection' in outcome) {
    emit(environment, 'rejected', { Rejected: 1 }, { ...fields, result_id: outcome.rejection.result_id });
  } else if (outcome.resolved.outcome === 'wrong') {
    // The hash is that of the prompt that made the booking.
    emit(environment, 'marked_wrong', { MarkedWrong: 1 }, { ...fields, ...outcome.resolved });
  } else {
    log('resolved', { ...fields, ...outcome.resolved });
  }
}

function metricsOf({ action, provenance }: Result): Metrics {
  return { [METRIC_OF_ACTION[action]]: 1, ...(provenance.schema_violations > 0 && { SchemaViolations: 1 }) };
}

function summaryOf({ id, result_id, action, reasons, provenance }: Result): Fields {
  const { prompt_version, model_id, input_tokens, output_tokens, cache_read_tokens, latency_ms, cost_usd } = provenance;
  const usage = { input_tokens, output_tokens, cache_read_tokens, latency_ms, cost_usd };
  const codes = codesOf(reasons);
  return { id: id.slice(0, 200), result_id, action, codes, prompt_version, model_id, ...usage };
}

export function reportFailure(error: unknown, record: SQSRecord, services: ExtractorServices): void {
  const why = error instanceof ModelFault ? { error: error.kind, hint: error.hint } : errorFields(error);
  const cause = causeOf(error);
  const waited = Math.round((services.now().getTime() - Number(record.attributes.SentTimestamp)) / 1000);
  const metrics = { WaitingSeconds: waited, ...(cause && { [cause]: 1 }) };
  emit(services.environment, 'handed_back', metrics, { ...fieldsOf(record, services), ...why });
}

/** Nothing for an outage, which passes by itself. */
function causeOf(error: unknown): MetricName | undefined {
  if (error instanceof ModelFault) return METRIC_OF_FAULT[error.kind];
  const status = statusOf(error) ?? 0;
  const { name = '', code = '' } = error as NodeJS.ErrnoException;
  if (status === 403 || name === 'AccessDeniedException') return 'AccessDenied';
  const passes = status >= 500 || PASSING_STATUSES.has(status) || PASSING_ERRORS.has(name) || NETWORK_CODE.test(code);
  return passes ? undefined : 'Faults';
}
