import * as z from 'zod';

export const failureCode = z.enum([
  /** The message broke the protocol. */
  'invalid',
  /** There is no connection to the helper, or it dropped before the reply. */
  'away',
  'version',
  'unpaired',
  'missing',
  'exists',
  'notGranted',
  'forbidden',
  'tooLarge',
  'policy',
  'notOwner',
  'busy',
  'notRunning',
  'claudeMissing',
  'claudeTooOld',
  'signedOut',
  'needsFreshCode',
  'folderChanged',
  /** What started is not what the profile asks for. */
  'mismatch',
  /** Claude Code no longer has the conversation that was to be resumed. */
  'historyGone',
  'failed',
]);
export type FailureCode = z.infer<typeof failureCode>;

export const failureBody = z.strictObject({ code: failureCode, message: z.string() });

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

export function describeFailure(error: unknown): z.infer<typeof failureBody> {
  if (error instanceof Failure) return { code: error.code, message: error.message };
  return { code: 'failed', message: error instanceof Error ? error.message : String(error) };
}
