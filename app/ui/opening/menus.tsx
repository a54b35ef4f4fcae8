import ChevronDown from 'lucide-solid/icons/chevron-down';
import { type JSX, Show } from 'solid-js';
import { CommandItems } from '../shell/CommandItems.tsx';
import { useWorkspace } from '../state/app.ts';
import type { Command } from '../state/commands.ts';
import { useAtom } from '../state/use-atom.ts';
import { Menu, MenuGroup, MenuSeparator } from '../widgets/Menu.tsx';
import { useOpeningCommands } from './commands.ts';

const RECENT_SHOWN = 6;

export function ProjectMenu(): JSX.Element {
  const project = useAtom(useWorkspace().projects.current);
  const commands = useOpeningCommands();
  return (
    <Menu
      label="Project"
      class="top-bar-name"
      spot="project"
      trigger={
        <>
          <span class="truncate">{project()?.name ?? 'No project'}</span>
          <ChevronDown />
        </>
      }
    >
      <CommandItems commands={commands.project()} />
      <MenuSeparator />
      <CommandItems commands={commands.bundles()} />
      <Recent commands={commands.recentProjects()} forget={commands.forget()} />
    </Menu>
  );
}

export function OpenMenu(): JSX.Element {
  const opened = useAtom(useWorkspace().logs.current);
  const commands = useOpeningCommands();
  return (
    <Menu
      label="Open a log"
      class="top-bar-name"
      spot="toolbar:open"
      trigger={
        <>
          <strong class="truncate">{opened()?.name ?? 'Open a log'}</strong>
          <ChevronDown />
        </>
      }
    >
      <CommandItems commands={commands.open()} />
      <MenuSeparator />
      <CommandItems commands={commands.openLog()} />
      <Recent commands={commands.recentLogs()} forget={commands.forget()} />
    </Menu>
  );
}

function Recent(props: { commands: Command[]; forget: Command[] }): JSX.Element {
  return (
    <Show when={props.commands.length > 0}>
      <MenuSeparator />
      <MenuGroup label="Recent">
        <CommandItems commands={[...props.commands.slice(0, RECENT_SHOWN), ...props.forget]} />
      </MenuGroup>
    </Show>
  );
}
