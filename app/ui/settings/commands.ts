import Settings from 'lucide-solid/icons/settings';
import { registerCommands } from '../state/commands.ts';
import { openSettings } from './open-settings.tsx';
import { SECTIONS } from './sections.ts';

export function registerSettingsCommands(): void {
  registerCommands(() =>
    SECTIONS.map(({ name, title, hint }) => ({
      group: 'Settings',
      title: `Settings: ${title}`,
      hint,
      icon: Settings,
      run: () => openSettings(name),
    })),
  );
}
