// Bedrock, S3, SQS and EventBridge on loopback, as lean as can be: it shares the processor with what it times.
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { createServer as createHttp2Server } from 'node:http2';
import { buffer } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';

export const BUCKET = 'perf';
const PAGE = 1000;

const xmlError = (status, code) => ({ status, body: `<Error><Code>${code}</Code></Error>` });

/** Set `answer`, a function of the request, and `modelMs`. `calls` counts by the unit that AWS bills. */
export async function startFakeAws() {
  const count = (unit, by = 1) => {
    aws.calls[unit] = (aws.calls[unit] ?? 0) + by;
  };

  async function converse(request) {
    count('model');
    const input = await aws.answer(request);
    if (aws.modelMs) await sleep(aws.modelMs);
    const name = request.toolConfig?.tools[0].toolSpec.name;
    const block = name ? { toolUse: { toolUseId: 'call', name, input } } : { text: JSON.stringify(input) };
    return {
      output: { message: { role: 'assistant', content: [block] } },
      stopReason: name ? 'tool_use' : 'end_turn',
      usage: { inputTokens: 400, outputTokens: 200, cacheReadInputTokens: 4000, totalTokens: 4600 },
      metrics: { latencyMs: aws.modelMs },
    };
  }

  function putEvents({ Entries }) {
    count('event', Entries.length);
    return { FailedEntryCount: 0, Entries: Entries.map(() => ({ EventId: 'event' })) };
  }

  const keysBelow = (prefix) => [...aws.objects.keys()].filter((key) => key.startsWith(prefix)).sort();

  function list(query) {
    const after = query.get('continuation-token') ?? query.get('start-after') ?? '';
    const keys = keysBelow(query.get('prefix')).filter((key) => key > after);
    const next = keys.length > PAGE ? `<NextContinuationToken>${keys[PAGE - 1]}</NextContinuationToken>` : '';
    const modified = `<LastModified>${new Date().toISOString()}</LastModified>`;
    const contents = keys.slice(0, PAGE).map((key) => `<Contents><Key>${key}</Key>${modified}</Contents>`);
    return { body: `<ListBucketResult>${next}${contents.join('')}</ListBucketResult>` };
  }

  function s3({ method, url, headers }, body) {
    const { pathname, searchParams } = new URL(url, 'http://s3');
    const key = decodeURIComponent(pathname.split('/').slice(2).join('/'));
    count(method === 'PUT' ? 'put' : key ? 'get' : 'list');
    if (!key) return list(searchParams);
    if (method !== 'PUT') return aws.objects.has(key) ? { body: aws.objects.get(key) } : xmlError(404, 'NoSuchKey');
    if (headers['if-none-match'] && aws.objects.has(key)) return xmlError(412, 'PreconditionFailed');
    count('bytes', body.length);
    aws.objects.set(key, body);
    return { body: '' };
  }

  async function replyTo(request) {
    const body = await buffer(request);
    const json = (value) => ({ body: JSON.stringify(value), type: 'application/json' });
    if (request.url.endsWith('/converse')) return json(await converse(JSON.parse(body)));
    const target = request.headers['x-amz-target'];
    if (!target) return s3(request, body);
    const input = JSON.parse(body);
    if (target.endsWith('PutEvents')) return json(putEvents(input));
    return json({ MD5OfMessageBody: input.MessageBody && createHash('md5').update(input.MessageBody).digest('hex') });
  }

  async function serve(request, response) {
    const { status = 200, type = 'application/xml', body } = await replyTo(request);
    response.writeHead(status, { 'content-type': type, 'content-length': Buffer.byteLength(body) });
    response.end(request.method === 'HEAD' ? undefined : body);
  }

  async function listen(server) {
    await once(server.listen(0, '127.0.0.1').unref(), 'listening');
    return `http://127.0.0.1:${server.address().port}`;
  }

  const aws = {
    url: await listen(createServer({ keepAliveTimeout: 60_000 }, serve)),
    /** For a Bedrock client that is left on its default protocol. */
    http2Url: await listen(createHttp2Server(serve)),
    reset: (answer?) => Object.assign(aws, { answer, objects: new Map(), calls: {}, modelMs: 0 }),
    /** The bucket as the pipeline's store, to fill it without the round trips. */
    store: {
      get: async (key) => aws.objects.get(key),
      putIfAbsent: async (key, value) => !aws.objects.has(key) && Boolean(aws.objects.set(key, value)),
      list: async (folder) => keysBelow(folder),
    },
    results: () => [...aws.objects].flatMap(([key, body]) => (key.startsWith('results/') ? JSON.parse(body) : [])),
  };
  return aws.reset();
}
