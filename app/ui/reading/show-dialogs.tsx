import type { Component } from 'solid-js';
import { WithLog } from '../state/WithLog.tsx';
import { showDialog } from '../widgets/Dialog.tsx';
import { attempt } from '../widgets/Toasts.tsx';

export interface Closable {
  close: () => void;
}

/** Loads a dialog about the open log, and shows it. */
function show(load: () => Promise<Component<Closable>>): Promise<void> {
  return attempt(async () => {
    const Loaded = await load();
    await showDialog((close) => (
      <WithLog>
        <Loaded close={() => close()} />
      </WithLog>
    ));
  });
}

export const showReading = (): Promise<void> => show(async () => (await import('./ReadingDialog.tsx')).ReadingDialog);
export const showExtract = (): Promise<void> => show(async () => (await import('./ExtractDialog.tsx')).ExtractDialog);
export const showFormat = (): Promise<void> => show(async () => (await import('./FormatDialog.tsx')).FormatDialog);
export const showExport = (): Promise<void> =>
  show(async () => (await import('../sharing/ExportDialog.tsx')).ExportDialog);
export const askForRange = (): Promise<void> =>
  show(async () => (await import('../timeline/RangeDialog.tsx')).ViewRangeDialog);
