/** What was asked for is wrong in itself, so trying it again cannot help. */
export class UsageError extends Error {
  override name = 'UsageError';
}

/** An error from a worker keeps its name, but not its class. */
export const isUsageError = (error: unknown): boolean => error instanceof Error && error.name === 'UsageError';
