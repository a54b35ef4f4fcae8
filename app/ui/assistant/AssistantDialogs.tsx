import RotateCcwClock from 'lucide-solid/icons/rotate-ccw-clock';
import Sparkles from 'lucide-solid/icons/sparkles';
import Square from 'lucide-solid/icons/square';
import SquarePen from 'lucide-solid/icons/square-pen';
import { createMemo, type JSX, Show } from 'solid-js';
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
import { chooseMode, OFFERED_MODES } from './modes.ts';
import { Panel } from './Panel.tsx';
import { focusComposer, revealPanel, setHistoryShown } from './panel-state.ts';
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

  function showHistory(): void {
    setHistoryShown(true);
    revealPanel();
  }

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
    ].map((command) => ({ ...command, group: 'Assistant' })),
  );
}
