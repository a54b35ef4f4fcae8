// Only types come from the schema, so that a command that reads a file does not have to load zod.
import type { FailureBody } from './failure-body.ts';

export type FailureCode = FailureBody['code'];

/** Marks an HTTP answer as the helper's own refusal, with a `failureBody` as its body. */
export const FAILURE_HEADER = 'x-inquest-failure';

/** A refusal that crosses the protocol. Its message is for the user: the cause, then the next step. */
export class Failure extends Error {
  readonly code: FailureCode;

  constructor(code: FailureCode, message: string) {
    super(message);
    this.code = code;
  }
}

export function describeFailure(error: unknown): FailureBody {
  if (error instanceof Failure) return { code: error.code, message: error.message };
  return { code: 'failed', message: error instanceof Error ? error.message : String(error) };
}
