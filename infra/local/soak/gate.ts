import { once } from 'node:events';
import {
  Agent,
  createServer,
  type IncomingMessage,
  type OutgoingHttpHeaders,
  request,
  type ServerResponse,
} from 'node:http';
import type { AddressInfo } from 'node:net';
import { sha } from '../../../shared/pipeline/hash.ts';
import type { LocalLambda } from '../lambda.ts';
import { type Call, callOf } from './calls.ts';
import type { Fault, Schedule } from './faults.ts';
import { MARKER } from './mails.ts';

const HURRY_MS = 1000;

interface Reply {
  status: number;
  headers: OutgoingHttpHeaders;
  body: Buffer;
}

export interface GateOptions {
  /** The addresses of the local services. */
  aws: string;
  model: string;
  schedule: Schedule;
  /** By access key. */
  workers: Map<string, LocalLambda>;
}

/** Stands between the bundles and the local services: it notes every call, and injects the faults. */
export interface Gate {
  url: string;
  calls: Call[];
  /** The seconds for which a record was last hidden, by receipt handle. The poller applies them, scaled. */
  waits: Map<string, number>;
  close(): Promise<void>;
}

const json = (value: object, status = 200, headers = {}): Reply => ({
  status,
  headers: { 'content-type': 'application/json', ...headers },
  body: Buffer.from(JSON.stringify(value)),
});

function errorReply({ service }: Call, [name, status]: [string, number]): Reply {
  const message = `Failed at ${MARKER}.`;
  if (service !== 's3') return json({ __type: name, message }, status, { 'x-amzn-errortype': name });
  return { status, headers: {}, body: Buffer.from(`<Error><Code>${name}</Code><Message>${message}</Message></Error>`) };
}

async function bodyOf(message: IncomingMessage): Promise<Buffer> {
  const chunks: Buffer[] = [];
  await once(
    message.on('data', (chunk) => chunks.push(chunk)),
    'end',
  );
  return Buffer.concat(chunks);
}

function head(response: ServerResponse, { status, headers, body }: Reply): ServerResponse {
  const { 'transfer-encoding': _, 'keep-alive': __, ...kept } = headers;
  return response.writeHead(status, { ...kept, 'content-length': body.length });
}

export async function startGate({ aws, model, schedule, workers }: GateOptions): Promise<Gate> {
  const agent = new Agent({ keepAlive: true, timeout: 3000 });
  const calls: Call[] = [];
  const waits = new Map<string, number>();

  async function forward(call: Call, { method, url: path, headers }: IncomingMessage, body: Buffer): Promise<Reply> {
    const { ReceiptHandle = '', VisibilityTimeout = 0 } = call.input;
    if (call.action === 'sqs:ChangeMessageVisibility') {
      waits.set(ReceiptHandle, VisibilityTimeout);
      return json({});
    }
    const sent = request(call.service === 'bedrock' ? model : aws, { method, path, headers, agent }).end(body);
    const [reply] = (await once(sent, 'response')) as [IncomingMessage];
    return { status: reply.statusCode ?? 500, headers: reply.headers, body: await bodyOf(reply) };
  }

  async function strike(fault: Fault, call: Call, response: ServerResponse, reply?: Reply): Promise<unknown> {
    const send = (whole: Reply) => head(response, whole).end(whole.body);
    const half = reply?.body.subarray(0, reply.body.length / 2);
    const worker = workers.get(call.caller);
    if (fault.error) return send(errorReply(call, fault.error));
    if (fault.does === 'kill') return worker?.kill();
    if (fault.does === 'short' && reply && half) return send({ ...reply, body: half });
    if (fault.does === 'refuse') {
      const Entries = call.input.Entries?.map(() => ({ ErrorCode: 'InternalFailure', ErrorMessage: MARKER })) ?? [];
      return send(json({ FailedEntryCount: Entries.length, Entries }));
    }
    if (reply && half?.length) head(response, reply).write(half);
    if (fault.does === 'cut') return response.socket?.destroySoon();
    // The model's deadline is over a minute away. S3's few seconds are waited out.
    if (call.service !== 'bedrock' || response.closed) return;
    const hurrying = setInterval(() => worker?.hurry(), HURRY_MS);
    return response.on('close', () => clearInterval(hurrying));
  }

  async function pass(incoming: IncomingMessage, response: ServerResponse): Promise<unknown> {
    const body = await bodyOf(incoming);
    const call = callOf(incoming, body);
    calls.push(call);
    const fault = schedule.next(['*', call.service, call.action], `${call.action} ${incoming.url} ${sha(body)}`);
    if (fault) return strike(fault, call, response, fault.after && (await forward(call, incoming, body)));
    const reply = await forward(call, incoming, body);
    return head(response, reply).end(reply.body);
  }

  const server = createServer({ keepAliveTimeout: 0 }, (incoming, response) =>
    pass(incoming, response).catch(() => response.destroy()),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    calls,
    waits,
    async close() {
      agent.destroy();
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}
