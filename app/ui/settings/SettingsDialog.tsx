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
import { For, type JSX } from 'solid-js';
import { IconButton } from '../widgets/Button.tsx';
import { Dialog } from '../widgets/Dialog.tsx';
import { ApiKeySection } from './ApiKeySection.tsx';
import { AppearanceSection } from './AppearanceSection.tsx';
import { AssistantSection } from './AssistantSection.tsx';
import { ExternalAccessSection } from './ExternalAccessSection.tsx';
import { FilesSection } from './FilesSection.tsx';
import { MaskingSection } from './MaskingSection.tsx';
import { ReviewSection } from './ReviewSection.tsx';
import { StorageSection } from './StorageSection.tsx';
import { WindowsSection } from './WindowsSection.tsx';
import './settings.css';

const SECTIONS = [
  { name: 'assistant', title: 'Assistant', icon: Sparkles, content: AssistantSection },
  { name: 'key', title: 'API key', icon: KeyRound, content: ApiKeySection },
  { name: 'review', title: 'Risk review', icon: ScanEye, content: ReviewSection },
  { name: 'masking', title: 'Masking', icon: EyeOff, content: MaskingSection },
  { name: 'files', title: 'Files', icon: Folder, content: FilesSection },
  { name: 'external', title: 'External access', icon: Plug, content: ExternalAccessSection },
  { name: 'windows', title: 'Paired windows', icon: AppWindow, content: WindowsSection },
  { name: 'appearance', title: 'Appearance', icon: SunMoon, content: AppearanceSection },
  { name: 'storage', title: 'Storage', icon: Database, content: StorageSection },
] as const;

export type SectionName = (typeof SECTIONS)[number]['name'];

export function SettingsDialog(props: { section: SectionName; onClose: () => void }): JSX.Element {
  return (
    <Dialog bare title="Settings" width={800} onClose={props.onClose}>
      <Tabs.Root class="settings" orientation="vertical" defaultValue={props.section}>
        <Tabs.List class="settings-nav" aria-label="Sections">
          <For each={SECTIONS}>
            {(section) => (
              <Tabs.Trigger class="menu-item" value={section.name} autofocus={section.name === props.section}>
                <section.icon />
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
                <section.content />
              </div>
            </Tabs.Content>
          )}
        </For>
        <IconButton class="settings-close" icon={X} label="Close" onClick={() => props.onClose()} />
      </Tabs.Root>
    </Dialog>
  );
}
