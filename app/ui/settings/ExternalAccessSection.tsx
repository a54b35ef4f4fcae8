import { For, type JSX } from 'solid-js';
import { CommandLine } from '../assistant/text/CommandLine.tsx';
import { useAssistant } from '../assistant/use-assistant.ts';
import { useAtom } from '../state/use-atom.ts';
import { useWorkspace } from '../state/app.ts';
import { SwitchField } from '../widgets/Field.tsx';
import { useStored } from './use-stored.ts';

const REGISTRATIONS = [
  { client: 'Claude Code', command: 'claude mcp add inquest -- inquest mcp' },
  { client: 'Codex', command: 'codex mcp add inquest -- inquest mcp' },
  { client: 'VS Code', command: `code --add-mcp '{"name":"inquest","command":"inquest","args":["mcp"]}'` },
];

export function ExternalAccessSection(): JSX.Element {
  const [settings, update] = useStored(useWorkspace().settings);
  const locks = useAtom(useAssistant().locks);
  const lock = (): string | null => locks().externalAccess;
  const isOn = (): boolean => settings().externalAccess && !lock();
  return (
    <>
      <SwitchField
        label="Let MCP clients use this window"
        hint={
          lock() ??
          'Any program that runs as you can then read the open log and move the view, through the verbs. The assistant here does not need this.'
        }
        checked={isOn()}
        disabled={Boolean(lock())}
        onChange={(externalAccess) => update({ externalAccess })}
      />
      <SwitchField
        label="Close it while Claude Code runs here"
        checked={settings().externalAccessYields}
        disabled={!isOn()}
        onChange={(externalAccessYields) => update({ externalAccessYields })}
      />
      <h4>Register a client</h4>
      <For each={REGISTRATIONS}>
        {({ client, command }) => (
          <div class="field">
            <span class="muted">{client}</span>
            <CommandLine command={command} />
          </div>
        )}
      </For>
    </>
  );
}
