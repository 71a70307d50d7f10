import type { Result } from '../../../shared/domain/result.ts';
import { FOLDERS } from '../../../shared/pipeline/keys.ts';
import { keptOf, partsOf } from '../../../shared/pipeline/lookup.ts';
import type { Services } from '../../../shared/pipeline/services.ts';
import { writePage } from '../result-page.ts';
import { jsonLine, plain, table } from '../terminal.ts';
import { chore } from './chore.ts';
import { findResultId, ID_HELP, listing } from './find.ts';
import { servicesOf } from './services.ts';
import { readAll } from './stored.ts';
import { outcomeOf } from './trace.ts';

const help = `Usage: freight-intake show ID --env NAME [OPTION…]

Prints a result or a rejection, what a dispatcher made of it, and the message as it was read.
${ID_HELP}

  --json              print only the stored JSON
  --html FILE         also write the page that shows where each value was found`;

const options = { json: { type: 'boolean' }, html: { type: 'string' } } as const;

export const run = chore({ help, options, takes: 'one ID' }, async (environment, { json, html }, [id]) => {
  const services = servicesOf(environment);
  const kept = await keptOf(await findResultId(id, environment), services.store);
  const outcome = kept && (await outcomeOf(kept, services.store));
  if (!outcome) {
    const waiting = `has arrived, but has no result yet. See: freight-intake status --env ${environment.name}`;
    throw new Error(`${id} ${kept?.forgotten ? 'was forgotten on request.' : waiting}`);
  }
  if (outcome.action === 'rejected') {
    if (html) throw new Error(`${id} was rejected, so it has no page. Leave out --html.`);
    const facts = [`Rejected: ${plain(outcome.reason)}`, `Enqueued: ${outcome.enqueued_at}`, '', quoted(outcome.body)];
    console.log(json ? jsonLine(outcome) : facts.join('\n'));
    return 0;
  }
  console.log(json ? jsonLine(outcome) : await inFull(outcome, services));
  if (html) await writePage(html, `${environment.name}: ${outcome.id}`, [outcome], services);
  return 0;
});

/** The bar keeps a sender's line from passing for one of ours. */
const quoted = (text: string): string =>
  text
    .trimEnd()
    .split('\n')
    .map((line) => `| ${plain(line)}`.trimEnd())
    .join('\n');

async function inFull(result: Result, services: Services): Promise<string> {
  const { result_id, provenance: made, reply } = result;
  const { store } = services;
  const resolutions = await readAll<Record<string, string>>(
    await store.list(`${FOLDERS.resolutions}${result_id}/`),
    store,
  );
  const facts = [
    ['result_id', result_id],
    ['received', result.received_at],
    ['intent', `${result.intent}${result.summary ? `: ${result.summary}` : ''}`],
    ...result.reasons.map(({ code, path = '', message }) => [
      'reason',
      `${code} ${path}: ${message}`.replace(' :', ':'),
    ]),
    ...(result.changes ?? []).map(({ message }) => ['change', message]),
    ...result.relates_to.map((other) => ['relates to', other]),
    ...resolutions.map(({ outcome, resolved_at, note = '' }) => ['resolved', `${outcome} at ${resolved_at} ${note}`]),
    ...(result.warnings ?? []).map((warning) => ['warning', warning]),
    ['made', `at ${made.run_at} by ${made.model_id} with prompt ${made.prompt_version} (${made.prompt_sha})`],
  ];
  const texts = [...(reply ? [{ name: 'reply draft', text: reply }] : []), ...(await partsOf(result, services))];
  const blocks = texts.map(({ name, text }) => `${plain(name)}\n${quoted(text)}`);
  return [listing([{ ...result, reasons: [] }]), table(facts), ...blocks].join('\n\n');
}
