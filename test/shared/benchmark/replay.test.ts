import { readFileSync } from 'node:fs';
import { expect, it, onTestFinished } from 'vitest';
import { modelAt, startModelEndpoint } from '../../../infra/local/model-endpoint.ts';
import { parseAnswers, recordedAnswers } from '../../../infra/local/recorded-answers.ts';
import { DEFAULT_MODEL_ID } from '../../../shared/aws/models.ts';
import { loadCases } from '../../../shared/benchmark/cases.ts';
import { runBenchmark } from '../../../shared/benchmark/run.ts';
import { summarise } from '../../../shared/benchmark/summary.ts';
import { servicesFor } from '../../support/services.ts';

it("makes no wrong booking, dropped order or schema violation of the large model's answers", async () => {
  // By id alone, so that only a change of the schema needs new answers.
  const answers = parseAnswers(readFileSync('shared/benchmark/answers/large-model.jsonl', 'utf8'));
  const endpoint = await startModelEndpoint(recordedAnswers(answers.map(({ id, answer }) => ({ id, answer }))));
  onTestFinished(endpoint.close);
  const services = servicesFor([], { model: modelAt(endpoint, { modelId: DEFAULT_MODEL_ID }) });
  const run = await runBenchmark(await loadCases(['shared/benchmark/cases']), { services, width: 4 });
  expect(summarise(run)).toMatchObject({
    failed_calls: 0,
    not_run: 0,
    wrong_bookings: { count: 0 },
    dropped_orders: { count: 0 },
    schema_violations: { count: 0 },
  });
});
