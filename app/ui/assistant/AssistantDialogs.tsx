import Eye from 'lucide-solid/icons/eye';
import RotateCcwClock from 'lucide-solid/icons/rotate-ccw-clock';
import Sparkles from 'lucide-solid/icons/sparkles';
import Square from 'lucide-solid/icons/square';
import SquarePen from 'lucide-solid/icons/square-pen';
import Undo from 'lucide-solid/icons/undo-2';
import { createMemo, type JSX, Show } from 'solid-js';
import type { CallEntry } from '../../assistant/entry.ts';
import { MODE_NAMES } from '../../assistant/settings.ts';
import { useWorkspace } from '../state/app.ts';
import { registerCommands } from '../state/commands.ts';
import { useAtom } from '../state/use-atom.ts';
import { focusedBody, Mount } from '../widgets/mount.ts';
import { Tooltips } from '../widgets/Tooltips.tsx';
import { detachWithLog } from './ask-about.ts';
import { callForAttention } from './attention.ts';
import { useMenuCommands } from './commands.ts';
import { ApprovalDialog } from './dialogs/ApprovalDialog.tsx';
import { QuestionDialog } from './dialogs/QuestionDialog.tsx';
import { openSetUp } from './dialogs/SetUpDialog.tsx';
import { historyCommands } from './history/actions.ts';
import { chooseMode, OFFERED_MODES } from './modes.ts';
import { Panel } from './Panel.tsx';
import { focusComposer, showHistory } from './panel-state.ts';
import { fillPopOut } from './pop-out.ts';
import { useAssistant } from './use-assistant.ts';

/** All of the assistant that must work while its panel is folded. A dialog follows the user from window to window. */
export function AssistantDialogs(): JSX.Element {
  const assistant = useAssistant();
  const approval = useAtom(assistant.approval);
  const question = useAtom(assistant.question);
  const approvalId = createMemo(() => approval()?.id);

  callForAttention(assistant);
  detachWithLog(assistant, useWorkspace().logs);
  registerAssistantCommands();
  fillPopOut((body) => (
    <Mount.Provider value={body}>
      <main class="popped-out">
        <h1 class="visually-hidden">Inquest assistant</h1>
        <Panel />
      </main>
      <Tooltips />
    </Mount.Provider>
  ));

  return (
    <>
      <Show when={question()} keyed>
        {(asked) => <QuestionDialog question={asked} />}
      </Show>
      <Show when={approvalId() && { id: approvalId(), body: focusedBody() }} keyed>
        <Show when={approval()}>{(shown) => <ApprovalDialog approval={shown()} />}</Show>
      </Show>
    </>
  );
}

function registerAssistantCommands(): void {
  const assistant = useAssistant();
  const status = useAtom(assistant.status);
  const settings = useAtom(assistant.settings);
  const locks = useAtom(assistant.locks);
  const menuCommands = useMenuCommands();
  const activity = useAtom(assistant.activity);
  const entries = useAtom(assistant.entries);
  const lastChange = (): CallEntry | undefined =>
    entries().findLast((entry): entry is CallEntry => entry.kind === 'call' && Boolean(entry.change));

  registerCommands(() =>
    [
      { title: 'Ask the assistant', icon: Sparkles, keys: 'a', run: focusComposer },
      { title: 'Stop the answer', icon: Square, disabled: status().phase !== 'answering', run: () => assistant.stop() },
      { title: 'New chat', icon: SquarePen, run: () => assistant.newChat().then(focusComposer) },
      { title: 'Past conversations', icon: RotateCcwClock, run: showHistory },
      { title: 'Set up AI', icon: Sparkles, run: openSetUp },
      ...OFFERED_MODES.map(({ mode, icon, brief }) => ({
        title: `Switch the assistant to ${MODE_NAMES[mode]}`,
        hint: brief,
        icon,
        disabled: settings().mode === mode || locks().modes[mode] !== null,
        run: () => chooseMode(assistant, mode, 'chip').then(focusComposer),
      })),
      ...menuCommands(),
      {
        title: 'Undo the assistant’s last change',
        icon: Undo,
        disabled: !lastChange(),
        run: () => assistant.undo(lastChange()!),
      },
      {
        title: 'Show the assistant’s last change again',
        icon: Eye,
        disabled: !lastChange(),
        run: () => assistant.showAgain(lastChange()!),
      },
      { title: 'Keep waiting for the answer', disabled: !activity()?.cue, run: () => assistant.keepWaiting() },
      { title: 'Restart with the new settings…', disabled: !status().restartChip, run: () => assistant.askRestart() },
      {
        title: 'Move the conversation here',
        disabled: !status().elsewhere?.canTakeOver,
        run: () => assistant.takeOver(),
      },
      ...historyCommands(assistant),
    ].map((command) => ({ ...command, group: 'Assistant' })),
  );
}
