import { type Accessor, createSignal } from 'solid-js';
import { describeFailure } from '../../../protocol/failure.ts';
import { isCancellation } from './Toasts.tsx';

export interface Submission {
  isBusy: Accessor<boolean>;
  error: Accessor<string | undefined>;
  submit(action: () => Promise<unknown>): void;
}

/** Runs a dialog's action. Success closes the dialog; a failure keeps it, and what was typed, and says why. */
export function createSubmission(close: () => void): Submission {
  const [isBusy, setBusy] = createSignal(false);
  const [error, setError] = createSignal<string>();
  async function run(action: () => Promise<unknown>): Promise<void> {
    setBusy(true);
    setError();
    try {
      await action();
      close();
    } catch (cause) {
      if (!isCancellation(cause)) setError(describeFailure(cause).message);
    }
    setBusy(false);
  }
  return { isBusy, error, submit: (action) => void (isBusy() || run(action)) };
}
