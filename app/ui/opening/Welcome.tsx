import { Index, type JSX, Show } from 'solid-js';
import { Dynamic } from 'solid-js/web';
import { StateButton } from '../shell/CommandButton.tsx';
import { useWorkspace } from '../state/app.ts';
import type { Command } from '../state/commands.ts';
import { useAtom } from '../state/use-atom.ts';
import { Button } from '../widgets/Button.tsx';
import { LoadingState } from '../widgets/States.tsx';
import { attempt } from '../widgets/Toasts.tsx';
import { useOpeningCommands } from './commands.ts';
import './opening.css';

const RECENT_SHOWN = 6;

export function Welcome(): JSX.Element {
  const commands = useOpeningCommands();
  const recents = (): Command[] => [
    ...commands.recentLogs().slice(0, RECENT_SHOWN),
    ...commands.recentProjects().slice(0, RECENT_SHOWN / 2),
  ];

  return (
    <div class="welcome">
      <div class="welcome-card">
        <div class="welcome-drop">
          <img src="/icons/icon.svg" alt="" width="44" height="44" />
          <h2>Drop a log here</h2>
          <p class="muted">
            Any size, any format, compressed or not. Several files are merged by time, and all are read on this machine.
          </p>
          <div class="row">
            <Index each={commands.open()}>
              {(command, position) => (
                <Button
                  variant={position === 0 ? 'primary' : undefined}
                  icon={command().icon}
                  disabled={command().disabled}
                  onClick={() => void attempt(command().run)}
                >
                  {command().title}
                </Button>
              )}
            </Index>
          </div>
        </div>
        <div class="welcome-lists">
          <Show when={recents().length > 0}>
            <CommandList title="Recent" commands={[...recents(), ...commands.forget()]} />
          </Show>
          <CommandList title="Projects" commands={commands.project().slice(0, -1)} />
        </div>
      </div>
    </div>
  );
}

function CommandList(props: { title: string; commands: Command[] }): JSX.Element {
  return (
    <div>
      <h3 class="eyebrow">{props.title}</h3>
      <Index each={props.commands}>
        {(command) => (
          <div class="side-item">
            <button
              type="button"
              disabled={command().disabled}
              data-tip={command().hint}
              onClick={() => void attempt(command().run)}
            >
              <Dynamic component={command().icon} />
              <span class="truncate">{command().title}</span>
            </button>
          </div>
        )}
      </Index>
    </div>
  );
}

/** A log that has no rows to show yet, as while it is unpacked. */
export function Opening(): JSX.Element {
  const { logs } = useWorkspace();
  const opening = useAtom(logs.opening);
  return (
    <Show when={opening()} keyed>
      {({ log, name }) => {
        const state = useAtom(log.state);
        return (
          <LoadingState text={`Opening ${name}`} share={state().readBytes / Math.max(1, state().totalBytes)}>
            <StateButton title="Cancel opening the log" run={() => logs.cancel()}>
              Cancel
            </StateButton>
          </LoadingState>
        );
      }}
    </Show>
  );
}
