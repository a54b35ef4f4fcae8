import { For } from 'solid-js';
import { allCommands } from '../state/commands.ts';
import { Dialog, showDialog } from '../widgets/Dialog.tsx';
import { Keys } from '../widgets/Keys.tsx';
import { inGroups } from './Palette.tsx';

export function showKeyList(): Promise<void> {
  const commands = inGroups(allCommands().filter(({ keys }) => keys));
  return showDialog((close) => (
    <Dialog title="Keyboard shortcuts" width={900} onClose={close}>
      <div class="key-list" tabindex="0" role="group" aria-label="Shortcuts">
        <For each={[...new Set(commands.map(({ group }) => group))]}>
          {(name) => (
            <div>
              <h3 class="eyebrow">{name}</h3>
              <For each={commands.filter(({ group }) => group === name)}>
                {(command) => (
                  <p class="row">
                    <span class="grow">{command.title}</span>
                    <Keys keys={command.keys!} />
                  </p>
                )}
              </For>
            </div>
          )}
        </For>
      </div>
    </Dialog>
  ));
}
