/** A wrong call. The command line prints its message and exits with 2. */
export class UsageError extends Error {}

export function isUsageError(error: unknown): boolean {
  return error instanceof UsageError || String((error as { code?: string }).code).startsWith('ERR_PARSE_ARGS');
}
