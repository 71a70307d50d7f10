import pMap from 'p-map';
import type { Rejection, Result } from '../../../shared/domain/result.ts';
import { FOLDERS } from '../../../shared/pipeline/keys.ts';
import { partsOf } from '../../../shared/pipeline/lookup.ts';
import { html, htmlTable, page } from '../../../shared/reports/html.ts';
import type { Environment } from '../environment.ts';
import { note, table } from '../terminal.ts';
import { UsageError } from '../usage.ts';
import { writeTo } from '../write-to.ts';
import { chore, counted } from './chore.ts';
import { listing } from './find.ts';
import { openHolds } from './open-holds.ts';
import { servicesOf } from './services.ts';
import { minuteOf, SINCE_HELP, sinceOf, startOfDay } from './since.ts';
import { type Cell, csvOf, rowsOf } from './spreadsheet.ts';
import { keysSince, readAll, resultsSince } from './stored.ts';

/** Showing a message means fetching and reading it again, attachments and all. */
const MESSAGES_ON_A_PAGE = 200;

const help = `Usage: freight-intake report --env NAME [OPTION…]

Lists the open holds by pickup date. A hold that was resolved, or completed by a later message, is not open.

  --rejections        list the rejections instead
  --day DAY           list every result of a UTC day instead, such as 2027-01-04
  --prompt-sha SHA    list every result of a prompt instead
  --since WHEN        how far to look back: ${SINCE_HELP} (default: 30d)
  --html FILE         write a page, not a table; - is standard output
  --csv FILE          write CSV that is safe in a spreadsheet; - is standard output`;

const text = { type: 'string' } as const;
const options = {
  rejections: { type: 'boolean' },
  day: text,
  'prompt-sha': text,
  since: text,
  html: text,
  csv: text,
} as const;

interface Report {
  title: string;
  count: number;
  table(): string;
  rows(): Cell[][];
  page(): Promise<string>;
}

export const run = chore({ help, options }, async (environment, given) => {
  const { rejections, day, 'prompt-sha': promptSha } = given;
  if ([rejections, day, promptSha].filter((choice) => choice !== undefined).length > 1 || (day && given.since)) {
    throw new UsageError('Give only one of --rejections, --day and --prompt-sha, and no --since with --day.');
  }
  const since = sinceOf(given.since ?? '30d');
  let report: Report;
  if (rejections) report = await ofRejections(since, environment);
  else if (day !== undefined) report = await ofDay(day, environment);
  else if (promptSha !== undefined) report = await ofPrompt(promptSha, since, environment);
  else report = await ofOpenHolds(since, environment);

  note(report.title);
  if (given.csv) await write(given.csv, csvOf(report.rows()));
  if (given.html) await write(given.html, await report.page());
  if (!given.csv && !given.html && report.count > 0) console.log(report.table());
  return 0;
});

async function write(path: string, content: string): Promise<void> {
  if (path === '-') return void process.stdout.write(content);
  await writeTo(path, content);
  note(`Wrote ${path}`);
}

const bearsOnHolds = ({ action, relates_to }: Result): boolean => action === 'hold' || relates_to.length > 0;

async function ofOpenHolds(since: Date, environment: Environment): Promise<Report> {
  const [results, ...marks] = await Promise.all([
    resultsSince(since, environment, bearsOnHolds),
    environment.store.list(FOLDERS.resolutions),
    environment.store.list(FOLDERS.replays),
  ]);
  const holds = openHolds(results, new Set(marks.flat().map((key) => key.split('/')[1] ?? '')));
  return ofResults(holds, `${counted(holds.length, 'open hold')} since ${minuteOf(since)}`, environment);
}

async function ofDay(day: string, environment: Environment): Promise<Report> {
  const start = startOfDay(day);
  if (!start) throw new UsageError(`--day takes a UTC day such as 2027-01-04, but not "${day}".`);
  const results = await readAll<Result>(
    await environment.store.list(`${FOLDERS.results}dt=${day}/`),
    environment.store,
  );
  results.sort((a, b) => Date.parse(a.received_at) - Date.parse(b.received_at));
  return ofResults(results, `${counted(results.length, 'result')} of ${day}`, environment);
}

async function ofPrompt(sha: string, since: Date, environment: Environment): Promise<Report> {
  const results = await resultsSince(since, environment, ({ provenance }) => provenance.prompt_sha.startsWith(sha));
  return ofResults(
    results,
    `${counted(results.length, 'result')} of prompt ${sha} since ${minuteOf(since)}`,
    environment,
  );
}

function ofResults(results: Result[], what: string, environment: Environment): Report {
  const title = `${environment.name}: ${what}`;
  return {
    title,
    count: results.length,
    table: () => listing(results),
    rows: () => rowsOf(results),
    async page() {
      const { resultsPage } = await import('../../../shared/reports/results.ts');
      const services = servicesOf(environment);
      const pointer = ({ result_id }: Result) => ({
        name: `Only the first ${MESSAGES_ON_A_PAGE} results show their message`,
        text: `freight-intake show ${result_id} --env ${environment.name}`,
      });
      const itemOf = async (result: Result, at: number) => ({
        result,
        parts: at < MESSAGES_ON_A_PAGE ? await partsOf(result, services) : [pointer(result)],
      });
      return resultsPage(await pMap(results, itemOf, { concurrency: 10 }), title);
    },
  };
}

async function ofRejections(since: Date, environment: Environment): Promise<Report> {
  const rejections = await readAll<Rejection>(await keysSince(FOLDERS.rejected, since, environment), environment.store);
  const title = `${environment.name}: ${counted(rejections.length, 'rejection')} since ${minuteOf(since)}`;
  const headings = ['result_id', 'enqueued_at', 'begins', 'reason'];
  const rows = rejections
    .sort((a, b) => a.enqueued_at.localeCompare(b.enqueued_at))
    .map(({ result_id, enqueued_at, body, reason }) => [result_id, enqueued_at, body.slice(0, 100), reason]);
  return {
    title,
    count: rows.length,
    table: () => table([headings.map((name) => name.toUpperCase()), ...rows]),
    rows: () => [headings, ...rows],
    page: async () => page(title, html`<div class="card">${htmlTable([headings, ...rows])}</div>`),
  };
}
