/** Ids, hashes, codes and counts. Never anything that a sender wrote. */
export type Fields = Record<string, string | number | boolean | string[] | undefined>;

/** One line of JSON. Lambda would wrap `console.log`, and CloudWatch would then miss the metrics in it. */
export function log(event: string, fields: Record<string, unknown> = {}): void {
  process.stdout.write(`${JSON.stringify({ event, ...fields })}\n`);
}

export function statusOf(error: unknown): number | undefined {
  return (error as { $metadata?: { httpStatusCode?: number } } | undefined)?.$metadata?.httpStatusCode;
}

/** What can be logged of an error. Its message is left out: parsers and services quote their input there. */
export function errorFields(error: unknown): Fields {
  if (!(error instanceof Error)) return { error: 'Unknown' };
  const { code, $metadata } = error as { code?: unknown; $metadata?: { requestId?: string } };
  return {
    error: error.name,
    status: statusOf(error),
    code: typeof code === 'string' ? code : undefined,
    request_id: $metadata?.requestId,
    at: framesOf(error),
  };
}

function framesOf({ stack = '', message }: Error): string[] {
  const start = stack.indexOf(message);
  if (start < 0) return [];
  const lines = stack.slice(start + message.length).split('\n');
  return lines.slice(1, 4).map((line) => line.trim());
}
