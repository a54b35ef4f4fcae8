import { attempt } from '../widgets/Toasts.tsx';
import { showDialog } from '../widgets/Dialog.tsx';
import type { SectionName } from './sections.ts';

export function openSettings(section: SectionName = 'assistant'): Promise<void> {
  return attempt(async () => {
    const { SettingsDialog } = await import('./SettingsDialog.tsx');
    await showDialog((close) => <SettingsDialog section={section} onClose={close} />);
  });
}
