import type { Flag } from '../../workspace/flags.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { toast } from '../widgets/Toasts.tsx';

/** Offers to undo it when words would be lost. */
export async function removeFlag({ flags, logs }: Workspace, flag: Flag): Promise<void> {
  const opened = logs.current.get();
  await flags.remove([flag.recordIndex]);
  async function undo(): Promise<void> {
    if (logs.current.get() !== opened) throw new Error('That flag was on another log.');
    await flags.replace([flag.recordIndex], [flag]);
  }
  if (flag.note || flag.fix) toast('Removed the flag and its note.', { action: { label: 'Undo', run: undo } });
}
