import { once } from 'node:events';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { OUTPUTS } from '../../../../infra/stack/outputs.ts';

const tags = (fields) =>
  Object.entries(fields)
    .map(([name, value]) => `<${name}>${value}</${name}>`)
    .join('');
const members = (items) => items.map((item) => tags({ member: tags(item) })).join('');
const result = (action, fields) => tags({ [`${action}Response`]: tags({ [`${action}Result`]: tags(fields) }) });

/** What the local services lack: the stack of `dev`, its topic and alarms, and a bucket with versions, two to a page. */
export async function startAccount(outputs) {
  const account = { outputs, subscriptions: [], alarms: [], versions: [], refusal: undefined, isBroken: () => false };
  let serial = 0;

  function call(body, target) {
    if (target) return [200, JSON.stringify({ MetricAlarms: account.alarms.map((AlarmName) => ({ AlarmName })) })];
    const { Action, StackName } = Object.fromEntries(new URLSearchParams(body));
    const refuse = (Code, Message) => [400, tags({ ErrorResponse: tags({ Error: tags({ Code, Message }) }) })];
    if (account.refusal) return refuse(account.refusal, 'Refused.');
    if (Action !== 'DescribeStacks') return [200, result(Action, { Subscriptions: members(account.subscriptions) })];
    if (StackName !== 'freight-intake-dev')
      return refuse('ValidationError', `Stack with id ${StackName} does not exist`);
    const listed = Object.entries(account.outputs).map(([name, OutputValue]) => ({
      OutputKey: OUTPUTS[name],
      OutputValue,
    }));
    return [200, result(Action, { Stacks: members([{ Outputs: members(listed) }]) })];
  }

  function list(query) {
    const below = account.versions.filter(({ key }) => key.startsWith(query.prefix));
    if (!('versions' in query)) {
      const keys = [...new Set(below.map(({ key }) => key))].filter((key) => current(key)?.body).sort();
      return [200, tags({ ListBucketResult: keys.map((Key) => tags({ Contents: tags({ Key }) })).join('') })];
    }
    const start = below.findIndex(({ id }) => id === query['version-id-marker']) + 1;
    const page = below.slice(start, start + 2);
    const entries = page.map(({ key, id, body }) =>
      tags({ [body ? 'Version' : 'DeleteMarker']: tags({ Key: key, VersionId: id }) }),
    );
    const more = start + 2 < below.length && {
      IsTruncated: true,
      NextKeyMarker: page[1].key,
      NextVersionIdMarker: page[1].id,
    };
    return [200, tags({ ListVersionsResult: entries.join('') + tags(more || {}) })];
  }

  const current = (key) => account.versions.find((version) => version.key === key);

  function object({ method, headers }, key, { versionId }, body) {
    const found = versionId ? account.versions.find(({ id }) => id === versionId) : current(key);
    const error = (status, Code) => [status, tags({ Error: tags({ Code, Message: Code }) })];
    if (account.isBroken(method, key)) return error(403, 'AccessDenied');
    if (method === 'GET' || method === 'HEAD')
      return found?.body ? [200, found.body, found.id] : error(404, 'NoSuchKey');
    if (headers['if-none-match'] && found?.body) return error(412, 'PreconditionFailed');
    if (method === 'DELETE' && versionId) account.versions = account.versions.filter((version) => version !== found);
    else account.versions.unshift({ key, id: `v${++serial}`, body: method === 'PUT' ? body : undefined });
    return [200, '', `v${serial}`];
  }

  const server = createServer(async (request, response) => {
    const { pathname, searchParams } = new URL(request.url, account.url);
    const [query, body] = [Object.fromEntries(searchParams), await buffer(request)];
    const key = decodeURIComponent(pathname.split('/').slice(2).join('/'));
    const ofBucket = () => (key ? object(request, key, query, body) : list(query));
    const [status, text, id] = pathname === '/' ? call(String(body), request.headers['x-amz-target']) : ofBucket();
    response.writeHead(status, id ? { 'x-amz-version-id': id } : {}).end(text);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const close = () => server.close().closeAllConnections();
  return Object.assign(account, { url: `http://127.0.0.1:${server.address().port}`, close });
}
