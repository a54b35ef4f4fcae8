import type { Assistant } from '../../../assistant/assistant.ts';
import { Dialog, showDialog } from '../../widgets/Dialog.tsx';
import { copyText } from '../../widgets/Toasts.tsx';
import { CommandLine } from '../text/CommandLine.tsx';

export async function continueInTerminal(assistant: Assistant): Promise<void> {
  const command = await assistant.terminalCommand();
  if (command === undefined) return;
  void copyText(command, 'the command');
  await showDialog((close) => (
    <Dialog title="Continue in terminal" width={620} onClose={close}>
      <p>Claude Code is not running here now. This command resumes the conversation with the verbs attached.</p>
      <CommandLine command={command} />
      <p class="muted">
        There it has your terminal’s permissions, whichever mode it had here. What you say there does not appear here,
        and going on in both places forks the history.
      </p>
    </Dialog>
  ));
}
