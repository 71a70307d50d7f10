import { resolve } from 'node:path';
import type { Result } from '../../shared/domain/result.ts';
import { partsOf } from '../../shared/pipeline/lookup.ts';
import type { Services } from '../../shared/pipeline/services.ts';
import { resultsPage } from '../../shared/reports/results.ts';
import { note } from './terminal.ts';
import { writeTo } from './write-to.ts';

export async function writePage(path: string, title: string, results: Result[], services: Services): Promise<void> {
  const items = [];
  for (const result of results) items.push({ result, parts: await partsOf(result, services) });
  await writeTo(path, resultsPage(items, title));
  note(`Each message beside its order: ${resolve(path)}`);
}
