import { describeFailure } from '../../../protocol/failure.ts';
import { toast } from '../widgets/Toasts.tsx';

/** For an opening that failed. An empty file gets a button that runs `follow`; any other failure is thrown again. */
export function offerToFollow(error: unknown, follow: () => Promise<void>): void {
  const { code, message } = describeFailure(error);
  if (code !== 'empty') throw error;
  toast(message, { error: true, action: { label: 'Follow it', run: follow } });
}
