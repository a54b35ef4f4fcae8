import { createSignal } from 'solid-js';
import type { Flag } from '../../workspace/flags.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { toast } from '../widgets/Toasts.tsx';

/** The record that was just flagged, whose editor takes the focus when it shows. */
export const [awaitsNote, setAwaitsNote] = createSignal<number>();

/** A new flag's note is focused. */
export async function toggleFlag(workspace: Workspace, recordIndex: number): Promise<void> {
  const flag = workspace.flags.all.get().find((other) => other.recordIndex === recordIndex);
  if (flag) return removeFlag(workspace, flag);
  setAwaitsNote(recordIndex);
  await workspace.flags.set([recordIndex], {});
}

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
