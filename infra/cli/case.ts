import { basename } from 'node:path';
import type { parseArgs } from 'node:util';
import { type CaseFile, parseCase } from '../../shared/benchmark/cases.ts';
import { correct } from '../../shared/benchmark/correction.ts';
import { caseFrom } from '../../shared/benchmark/from-result.ts';
import { BENCHMARK_FOLDERS } from '../../shared/benchmark/keys.ts';
import { readText } from '../../shared/benchmark/parse.ts';
import { resultOf } from '../../shared/pipeline/lookup.ts';
import { asWrongCall, writeNew } from './bench-files.ts';
import { chore } from './chores/chore.ts';
import { servicesOf } from './chores/services.ts';
import type { Environment } from './environment.ts';
import { jsonLine, note } from './terminal.ts';
import { UsageError } from './usage.ts';

const help = `Usage: freight-intake case add RESULT_ID --env NAME (--set PATH=VALUE… | --as-is | --out FILE) [OPTION…]
       freight-intake case add FILE.json --env NAME

Turns a stored result, corrected, into one of the desk's own benchmark cases, which run daily. The case holds the
message with its attachments, the earlier messages that it drew on, and the customer directory.

  --set PATH=VALUE    what the result should have said; may be repeated. null means "left out":
                      action=hold  reasons=conflict  'orders[0].stops[1].city=Lille'  'orders[0].price=null'
  --as-is             the result is right as it stands
  --out FILE          write the case to a file instead, to edit it and add it later
  --tag NAME          a tag for the breakdown; may be repeated
  --why TEXT          why the label is right`;

const options = {
  set: { type: 'string', multiple: true },
  'as-is': { type: 'boolean' },
  out: { type: 'string' },
  tag: { type: 'string', multiple: true },
  why: { type: 'string' },
} as const;

async function fromFile(path: string): Promise<CaseFile> {
  const { id: _, sha: __, ...file } = parseCase(path, await readText(path));
  return file;
}

async function fromStore(resultId: string, environment: Environment): Promise<CaseFile> {
  if (!/^[0-9a-f]{32}$/.test(resultId))
    throw new UsageError('Give a result_id (32 hex digits) or a case file (.json).');
  const result = await resultOf(resultId, environment.store);
  if (!result) throw new Error(`There is no result ${resultId} in ${environment.name}.`);
  return { tags: ['desk'], ...(await caseFrom(result, servicesOf(environment))) };
}

type Options = ReturnType<typeof parseArgs<{ options: typeof options }>>['values'];

async function add(environment: Environment, given: Options, [verb, source = '']: string[]): Promise<number> {
  if (verb !== 'add') throw new UsageError(`There is no command "case ${verb}".`);
  const isFile = /\.json$/i.test(source);
  if (!isFile && !given.set && !given['as-is'] && !given.out) {
    throw new UsageError('Correct the result with --set, or say --as-is if it is right.');
  }
  const file = await (isFile ? fromFile(source) : fromStore(source, environment));
  for (const correction of given.set ?? []) correct(file.expected, correction);
  const tags = [...(file.tags ?? []), ...(given.tag ?? [])];
  const text = `${JSON.stringify({ ...file, tags, why: given.why ?? file.why }, null, 2)}\n`;

  const key = BENCHMARK_FOLDERS.cases + (isFile ? basename(source) : `${source}.json`);
  const place = given.out ?? `s3://${environment.outputs.bucket}/${key}`;
  const isNew = await (given.out ? writeNew(given.out, text) : environment.store.putIfAbsent(key, text));
  if (!isNew) throw new Error(`${place} exists already. To replace it, remove it first.`);
  console.log(jsonLine(file.expected));
  note(`Wrote ${place}, with this label.`);
  return 0;
}

const takes = '"add", and a result_id or a case file';
export const run = chore({ help, options, takes, least: 2, most: 2 }, (...call) => add(...call).catch(asWrongCall));
