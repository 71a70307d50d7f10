import type { IncomingMessage } from 'node:http';

/** A request to AWS, in the words of IAM. */
export interface Call {
  /** The access key that signed it. */
  caller: string;
  service: string;
  action: string;
  /** The end of its ARN: a bucket with its key, a queue, a bus, a model or a function. */
  resource: string;
  /** The body of a call to SQS or EventBridge. */
  input: { QueueUrl?: string; ReceiptHandle?: string; VisibilityTimeout?: number; Entries?: Record<string, string>[] };
}

const S3_ACTIONS: Record<string, string> = { GET: 'GetObject', HEAD: 'GetObject', PUT: 'PutObject' };

/** What it does not know keeps its method and path as its action, which no policy allows. */
export function callOf({ method = '', url = '', headers }: IncomingMessage, body: Buffer): Call {
  const [, caller = '', service = ''] =
    /Credential=([^/]+)\/\d+\/[^/]+\/([^/]+)/.exec(headers.authorization ?? '') ?? [];
  const { pathname, searchParams } = new URL(url, 'http://127.0.0.1');
  const path = decodeURIComponent(pathname).slice(1);
  const call = (action = `${method} ${url}`, resource = path, input = {}): Call => {
    return { caller, service, action: `${service}:${action}`, resource, input };
  };

  const operation = headers['x-amz-target']?.toString().split('.')[1];
  if (operation) {
    const input: Call['input'] = JSON.parse(body.toString());
    return call(operation, input.QueueUrl?.split('/').at(-1) ?? input.Entries?.[0]?.EventBusName, input);
  }
  if (service === 's3') {
    if (searchParams.has('list-type')) return call('ListBucket', path.replace(/\/$/, ''));
    return call(S3_ACTIONS[method]?.concat(searchParams.has('versionId') ? 'Version' : ''));
  }
  const [, model, lambda] = /^model\/(.+)\/converse$|functions\/(.+)\/invocations$/.exec(path) ?? [];
  return call((model && 'InvokeModel') ?? (lambda && 'InvokeFunction'), model ?? lambda);
}
