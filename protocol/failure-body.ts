import * as z from 'zod';

const failureCode = z.enum([
  /** The message broke the protocol. */
  'invalid',
  /** There is no connection to the helper, or it dropped before the reply. */
  'away',
  'version',
  'unpaired',
  'missing',
  'exists',
  /** The file has no bytes yet, and can be followed. */
  'empty',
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

export const failureBody = z.strictObject({ code: failureCode, message: z.string() });

export type FailureBody = z.infer<typeof failureBody>;
