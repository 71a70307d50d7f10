import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import type { ContentBlock, ConverseRequest } from '@aws-sdk/client-bedrock-runtime';
import { type BedrockOptions, bedrockModel } from '../../shared/aws/bedrock.ts';
import type { Model } from '../../shared/pipeline/model.ts';
import { whyInvalid } from './converse-rules.ts';
import { type InputCounts, type PromptCache, promptCache, tokensIn } from './prompt-cache.ts';

/** The input of the request's tool, or any other content. Counts that are left out are estimated. */
export type Said = ({ input: unknown } | { content: ContentBlock[] }) & {
  stopReason?: string;
  usage?: InputCounts & { outputTokens: number };
};

/** What stands in for the model. `signal` tells it that the caller has hung up. */
export type Backend = (request: ConverseRequest, signal: AbortSignal) => Promise<Said>;

/** Thrown by a back end, it becomes one of Bedrock's errors. */
export class Refusal extends Error {
  readonly status: number;

  constructor(message: string, name = 'ValidationException', status = 400) {
    super(message);
    this.name = name;
    this.status = status;
  }
}

export interface ModelEndpoint {
  url: string;
  close(): Promise<void>;
}

/** Serves Bedrock's Converse on loopback. */
export async function startModelEndpoint(
  backend: Backend,
  { port = 0, now }: { port?: number; now?: () => number } = {},
): Promise<ModelEndpoint> {
  const cache = promptCache(now);
  const server = createServer(async (incoming, response) => {
    const hungUp = new AbortController();
    response.on('close', () => hungUp.abort());
    response.setHeader('content-type', 'application/json').setHeader('x-amzn-requestid', `local-${randomUUID()}`);
    try {
      response.end(JSON.stringify(await converse(await validRequest(incoming), backend, cache, hungUp.signal)));
    } catch (error) {
      const { message } = error as Error;
      const { name, status } = error instanceof Refusal ? error : { name: 'InternalServerException', status: 500 };
      response.writeHead(status, { 'x-amzn-errortype': name }).end(JSON.stringify({ message }));
    }
  });
  await once(server.listen(port, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    async close() {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}

/** The real client, pointed at an endpoint of ours. The user's credentials and settings are not consulted. */
export function modelAt({ url }: ModelEndpoint, options: BedrockOptions): Model {
  const client = {
    region: 'eu-central-1',
    credentials: { accessKeyId: 'local', secretAccessKey: 'local' },
    authSchemePreference: ['sigv4'],
    defaultsMode: 'standard' as const,
    useFipsEndpoint: false,
    useDualstackEndpoint: false,
    maxAttempts: 1,
  };
  return bedrockModel({ ...options, endpoint: url, client });
}

export interface OpenModel {
  model: Model;
  /** Absent for Bedrock itself. */
  endpoint?: ModelEndpoint;
  close(): Promise<void>;
}

/** A model that is the real client in front of a back end of ours. */
export async function openBackend(backend: Backend, options: BedrockOptions): Promise<OpenModel> {
  const endpoint = await startModelEndpoint(backend);
  return { model: modelAt(endpoint, options), endpoint, close: endpoint.close };
}

type Request = ConverseRequest & { modelId: string };

async function validRequest(incoming: IncomingMessage): Promise<Request> {
  const encodedId = /^\/model\/([^/]+)\/converse$/.exec(incoming.url ?? '')?.[1];
  if (incoming.method !== 'POST' || !encodedId) {
    throw new Refusal('Only POST /model/{modelId}/converse is served.', 'UnknownOperationException', 404);
  }
  const body = await text(incoming)
    .then(JSON.parse)
    .catch(() => Promise.reject(new Refusal('The request is not JSON.')));
  const request: Request = { ...body, modelId: decodeURIComponent(encodedId) };
  const why = whyInvalid(request.modelId, request);
  if (why) throw new Refusal(why);
  return request;
}

async function converse(request: Request, backend: Backend, cache: PromptCache, signal: AbortSignal): Promise<object> {
  const start = performance.now();
  const { counts, answered } = cache(request.modelId, request);
  const said = await backend(request, signal);
  answered();
  const name = request.toolConfig?.tools?.[0]?.toolSpec?.name;
  const toolUseId = `call-${request.messages?.length}`;
  const content = 'content' in said ? said.content : [{ toolUse: { toolUseId, name, input: said.input } }];
  const written = JSON.stringify('content' in said ? said.content : said.input);
  const usage = said.usage ?? { ...counts, outputTokens: tokensIn(written) };
  return {
    output: { message: { role: 'assistant', content } },
    stopReason: said.stopReason ?? (content.some((block) => block.toolUse) ? 'tool_use' : 'end_turn'),
    usage: { ...usage, totalTokens: Object.values(usage).reduce((sum, tokens) => sum + tokens) },
    metrics: { latencyMs: Math.round(performance.now() - start) },
  };
}
