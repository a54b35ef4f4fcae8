import { createMemo, type JSX, Show } from 'solid-js';
import { useWorkspace } from '../state/app.ts';
import { useAtom } from '../state/use-atom.ts';
import { focusedBody, Mount } from '../widgets/mount.ts';
import { Tooltips } from '../widgets/Tooltips.tsx';
import { detachWithLog } from './ask-about.ts';
import { callForAttention } from './attention.ts';
import { registerAssistantCommands } from './commands.ts';
import { ApprovalDialog } from './dialogs/ApprovalDialog.tsx';
import { QuestionDialog } from './dialogs/QuestionDialog.tsx';
import { Panel } from './Panel.tsx';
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
