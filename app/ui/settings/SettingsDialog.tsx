import * as Tabs from '@kobalte/core/tabs';
import AppWindow from 'lucide-solid/icons/app-window';
import Database from 'lucide-solid/icons/database';
import EyeOff from 'lucide-solid/icons/eye-off';
import Folder from 'lucide-solid/icons/folder';
import KeyRound from 'lucide-solid/icons/key-round';
import Plug from 'lucide-solid/icons/plug';
import ScanEye from 'lucide-solid/icons/scan-eye';
import Sparkles from 'lucide-solid/icons/sparkles';
import SunMoon from 'lucide-solid/icons/sun-moon';
import X from 'lucide-solid/icons/x';
import { type Component, For, type JSX } from 'solid-js';
import { Dynamic } from 'solid-js/web';
import { type Icon, IconButton } from '../widgets/Button.tsx';
import { Dialog } from '../widgets/Dialog.tsx';
import { ApiKeySection } from './ApiKeySection.tsx';
import { AppearanceSection } from './AppearanceSection.tsx';
import { AssistantSection } from './AssistantSection.tsx';
import { ExternalAccessSection } from './ExternalAccessSection.tsx';
import { FilesSection } from './FilesSection.tsx';
import { MaskingSection } from './MaskingSection.tsx';
import { ReviewSection } from './ReviewSection.tsx';
import { type SectionName, SECTIONS } from './sections.ts';
import { StorageSection } from './StorageSection.tsx';
import { WindowsSection } from './WindowsSection.tsx';
import './settings.css';

const PAGES: Record<SectionName, { icon: Icon; content: Component }> = {
  assistant: { icon: Sparkles, content: AssistantSection },
  key: { icon: KeyRound, content: ApiKeySection },
  review: { icon: ScanEye, content: ReviewSection },
  masking: { icon: EyeOff, content: MaskingSection },
  files: { icon: Folder, content: FilesSection },
  external: { icon: Plug, content: ExternalAccessSection },
  windows: { icon: AppWindow, content: WindowsSection },
  appearance: { icon: SunMoon, content: AppearanceSection },
  storage: { icon: Database, content: StorageSection },
};

export function SettingsDialog(props: { section: SectionName; onClose: () => void }): JSX.Element {
  return (
    <Dialog bare title="Settings" width={800} onClose={props.onClose}>
      <Tabs.Root class="settings" orientation="vertical" defaultValue={props.section}>
        <Tabs.List class="settings-nav" aria-label="Sections">
          <For each={SECTIONS}>
            {(section) => (
              <Tabs.Trigger class="menu-item" value={section.name} autofocus={section.name === props.section}>
                <Dynamic component={PAGES[section.name].icon} />
                {section.title}
              </Tabs.Trigger>
            )}
          </For>
        </Tabs.List>
        <For each={SECTIONS}>
          {(section) => (
            <Tabs.Content class="settings-page" value={section.name}>
              <h3>{section.title}</h3>
              <div class="settings-body">
                <Dynamic component={PAGES[section.name].content} />
              </div>
            </Tabs.Content>
          )}
        </For>
        <IconButton class="settings-close" icon={X} label="Close" onClick={() => props.onClose()} />
      </Tabs.Root>
    </Dialog>
  );
}
