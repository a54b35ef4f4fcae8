import Keyboard from 'lucide-solid/icons/keyboard';
import Moon from 'lucide-solid/icons/moon';
import PanelLeft from 'lucide-solid/icons/panel-left';
import PanelRight from 'lucide-solid/icons/panel-right';
import Search from 'lucide-solid/icons/search';
import Settings from 'lucide-solid/icons/settings';
import Sun from 'lucide-solid/icons/sun';
import SunMoon from 'lucide-solid/icons/sun-moon';
import X from 'lucide-solid/icons/x';
import { registerSettingsCommands } from '../settings/commands.ts';
import { openSettings } from '../settings/open-settings.tsx';
import { registerCommands } from '../state/commands.ts';
import { isAssistantOpen, isSidebarOpen, setAssistantOpen, setSidebarOpen, setTheme } from '../state/layout.ts';
import { dismissToasts, runToastAction, toasts } from '../widgets/Toasts.tsx';
import { showKeyList } from './KeyList.tsx';
import { showPalette } from './Palette.tsx';

export function registerWindowCommands(): void {
  const group = 'Window';
  registerSettingsCommands();
  registerCommands(() => [
    { group, title: 'Show all commands', icon: Search, keys: 'mod+k', asks: true, run: showPalette },
    { group, title: 'Show keyboard shortcuts', icon: Keyboard, keys: '?', run: showKeyList },
    {
      group,
      title: isSidebarOpen() ? 'Hide the sidebar' : 'Show the sidebar',
      icon: PanelLeft,
      keys: 'mod+b',
      run: () => setSidebarOpen(!isSidebarOpen()),
    },
    {
      group,
      title: isAssistantOpen() ? 'Hide the assistant' : 'Show the assistant',
      icon: PanelRight,
      keys: 'mod+i',
      run: () => setAssistantOpen(!isAssistantOpen()),
    },
    { group, title: 'Settings…', icon: Settings, keys: 'mod+,', run: () => openSettings() },
    { group, title: 'Use the light theme', icon: Sun, run: () => setTheme('light') },
    { group, title: 'Use the dark theme', icon: Moon, run: () => setTheme('dark') },
    { group, title: 'Use the system’s theme', icon: SunMoon, run: () => setTheme('system') },
    { group, title: 'Dismiss the messages', icon: X, disabled: toasts().length === 0, run: dismissToasts },
    ...toasts()
      .toReversed()
      .flatMap((shown) =>
        shown.action ? { group, title: shown.action.label, hint: shown.text, run: () => runToastAction(shown) } : [],
      ),
  ]);
}
