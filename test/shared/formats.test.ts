import { readdirSync, readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { parseBaseline } from '../../shared/benchmark/archive.ts';
import { parseRun } from '../../shared/benchmark/run-file.ts';
import { pointOf } from '../../shared/benchmark/trend.ts';
import { Result } from '../../shared/domain/result.ts';
import { benchmarkPage } from '../../shared/reports/benchmark.ts';
import { resultsPage } from '../../shared/reports/results.ts';

// These files lie in buckets for years. A new format adds a fixture; none is ever edited or removed.
const FOLDER = 'test/fixtures/formats';
const READERS = { result: (_, text) => Result.parse(JSON.parse(text)), run: parseRun, baseline: parseBaseline };

const textOf = (name) => readFileSync(`${FOLDER}/${name}`, 'utf8');
const opened = (name) => READERS[name.split('-')[0]](name, textOf(name));

it.each(readdirSync(FOLDER))('opens %s and loses nothing of it', (name) => {
  expect(opened(name)).toMatchObject(JSON.parse(textOf(name)));
});

it('draws the pages of the first formats', () => {
  const run = opened('run-1.json');
  expect(benchmarkPage(run, [pointOf(run)])).toContain('59100');
  expect(resultsPage([{ result: opened('result-1.json'), parts: [] }], 'Results')).toContain('Lille');
});
