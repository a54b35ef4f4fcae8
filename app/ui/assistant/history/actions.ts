// What can be done with past conversations, from their list and from the palette alike.
import Download from 'lucide-solid/icons/download';
import MessageSquare from 'lucide-solid/icons/message-square';
import Pencil from 'lucide-solid/icons/pencil';
import Trash from 'lucide-solid/icons/trash';
import Upload from 'lucide-solid/icons/upload';
import { createSignal } from 'solid-js';
import type { Assistant, ConversationSummary, History } from '../../../assistant/assistant.ts';
import { askWhich } from '../../shell/Palette.tsx';
import type { Command } from '../../state/commands.ts';
import { askText } from '../../widgets/ask-text.tsx';
import { confirmAction } from '../../widgets/Dialog.tsx';
import { download } from '../../widgets/download.ts';
import { pickFiles } from '../../widgets/pick-files.ts';
import { focusComposer, showHistory } from '../panel-state.ts';
import { formatMoment } from '../text/moment.ts';

export const IMPORTABLE = '.jsonl,.json,.ndjson,.txt';

/** Grows when the list should be read again. */
const [changes, setChanges] = createSignal(0);
export { changes };

const onChange = (): void => void setChanges(changes() + 1);

export async function importConversation(history: History, file: File): Promise<void> {
  await history.import(await file.text()).then(onChange);
}

export async function renameConversation(history: History, { id, title }: ConversationSummary): Promise<void> {
  const next = await askText({ title: 'Rename the conversation', label: 'Title', action: 'Rename', value: title });
  if (next !== undefined) await history.rename(id, next).then(onChange);
}

export async function exportConversation(history: History, id: string, format: 'markdown' | 'jsonl'): Promise<void> {
  const { name, text } = await history.export(id, format);
  download(name, new Blob([text]));
}

export async function deleteConversation(history: History, { id, title }: ConversationSummary): Promise<void> {
  const text = `“${title}” and its results are deleted from this browser for good. Claude Code keeps its own copy.`;
  if (await confirmAction({ title: 'Delete the conversation?', text, action: 'Delete', danger: true })) {
    await history.delete(id).then(onChange);
  }
}

export function historyCommands(assistant: Assistant): Omit<Command, 'group'>[] {
  const { history } = assistant;

  const withChosen = (act: (chosen: ConversationSummary) => unknown) => async (): Promise<void> =>
    askWhich(
      'conversation',
      (await history.list()).map((summary) => ({
        title: summary.title,
        hint: formatMoment(summary.updatedAt),
        icon: MessageSquare,
        run: () => act(summary),
      })),
    );

  async function importPicked(): Promise<void> {
    const [file] = await pickFiles({ accept: IMPORTABLE });
    if (file) await importConversation(history, file).then(showHistory);
  }

  return [
    {
      title: 'Open a conversation…',
      icon: MessageSquare,
      run: withChosen(({ id }) => assistant.open(id).then(focusComposer)),
    },
    { title: 'Rename a conversation…', icon: Pencil, run: withChosen((chosen) => renameConversation(history, chosen)) },
    {
      title: 'Export a conversation as Markdown…',
      icon: Download,
      run: withChosen(({ id }) => exportConversation(history, id, 'markdown')),
    },
    {
      title: 'Export a conversation as JSON lines…',
      icon: Download,
      run: withChosen(({ id }) => exportConversation(history, id, 'jsonl')),
    },
    { title: 'Delete a conversation…', icon: Trash, run: withChosen((chosen) => deleteConversation(history, chosen)) },
    { title: 'Import a conversation…', icon: Upload, run: importPicked },
  ];
}
