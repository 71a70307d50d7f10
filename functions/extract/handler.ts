import middy from '@middy/core';
import sqsPartialBatchFailure from '@middy/sqs-partial-batch-failure';
import type { Context, SQSBatchResponse, SQSEvent } from 'aws-lambda';
import { takeBatch } from './batch.ts';
import { reportFailure } from './report.ts';
import type { ExtractorServices } from './services.ts';

export type Handler = (
  event: SQSEvent,
  context: Pick<Context, 'getRemainingTimeInMillis'>,
) => Promise<SQSBatchResponse>;

export function createHandler(services: ExtractorServices): Handler {
  const { prompt, model, buildSha } = services;
  const identity = { prompt_version: prompt.version, prompt_sha: prompt.sha, model_id: model.id, build_sha: buildSha };

  const handler = middy<SQSEvent>()
    // The benchmark asks this, to learn whether what it measured is what runs.
    .before(({ event }) => ('describe' in event ? identity : undefined))
    // The default logger prints whole records, which are customers' mail.
    .use(sqsPartialBatchFailure({ logger: (error, record) => reportFailure(error, record, services) }))
    .handler(({ Records }, context) => takeBatch(Records, context.getRemainingTimeInMillis(), services));
  return handler as unknown as Handler;
}
