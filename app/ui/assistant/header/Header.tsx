import ChevronDown from 'lucide-solid/icons/chevron-down';
import Ellipsis from 'lucide-solid/icons/ellipsis';
import RotateCcwClock from 'lucide-solid/icons/rotate-ccw-clock';
import Sparkles from 'lucide-solid/icons/sparkles';
import SquarePen from 'lucide-solid/icons/square-pen';
import { For, Index, type JSX, Show } from 'solid-js';
import { MODE_NAMES } from '../../../assistant/settings.ts';
import { useAtom } from '../../state/use-atom.ts';
import { IconButton } from '../../widgets/Button.tsx';
import { Menu, MenuItem, MenuSeparator } from '../../widgets/Menu.tsx';
import { useMenuCommands } from '../commands.ts';
import { openSetUp } from '../dialogs/SetUpDialog.tsx';
import { chooseMode, OFFERED_MODES } from '../modes.ts';
import { focusComposer, isHistoryShown, setHistoryShown } from '../panel-state.ts';
import { useAssistant } from '../use-assistant.ts';
import { SessionFacts } from './SessionFacts.tsx';
import './header.css';

export function Header(): JSX.Element {
  const assistant = useAssistant();
  const header = useAtom(assistant.header);
  const settings = useAtom(assistant.settings);
  const commands = useMenuCommands();
  return (
    <>
      <div class="toolbar assistant-bar">
        <ModeChip />
        <h2 class="grow truncate">{header().title}</h2>
        <IconButton
          icon={RotateCcwClock}
          label="Past conversations"
          aria-pressed={isHistoryShown()}
          onClick={() => setHistoryShown(!isHistoryShown())}
        />
        <IconButton icon={SquarePen} label="New chat" onClick={() => void assistant.newChat().then(focusComposer)} />
        <Menu icon={Ellipsis} label="More about the assistant" placement="bottom-end">
          <Index each={commands()}>
            {(command) => (
              <MenuItem icon={command().icon} disabled={command().disabled} onSelect={command().run}>
                {command().title}
              </MenuItem>
            )}
          </Index>
        </Menu>
      </div>
      <Show when={settings().mode !== 'off' && !isHistoryShown()}>
        <SessionFacts />
      </Show>
    </>
  );
}

function ModeChip(): JSX.Element {
  const assistant = useAssistant();
  const header = useAtom(assistant.header);
  const settings = useAtom(assistant.settings);
  const locks = useAtom(assistant.locks);
  return (
    <Menu
      small
      class={header().profile.startsWith(MODE_NAMES.full) ? 'mode-chip mode-chip-full' : 'mode-chip'}
      label="How the assistant works"
      icon={OFFERED_MODES.find(({ mode }) => header().profile.startsWith(MODE_NAMES[mode]))?.icon}
      trigger={
        <>
          <span class="visually-hidden">Mode:</span> {header().profile}
          <ChevronDown />
        </>
      }
    >
      <For each={OFFERED_MODES}>
        {({ mode, icon, brief }) => (
          <MenuItem
            icon={icon}
            checked={settings().mode === mode}
            hint={locks().modes[mode] ?? brief}
            disabled={locks().modes[mode] !== null}
            onSelect={() => chooseMode(assistant, mode, 'chip')}
          >
            {MODE_NAMES[mode]}
          </MenuItem>
        )}
      </For>
      <MenuSeparator />
      <MenuItem icon={Sparkles} onSelect={openSetUp}>
        Set up AI
      </MenuItem>
    </Menu>
  );
}
