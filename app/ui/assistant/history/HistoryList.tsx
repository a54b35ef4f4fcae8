import Download from 'lucide-solid/icons/download';
import Ellipsis from 'lucide-solid/icons/ellipsis';
import MessageSquare from 'lucide-solid/icons/message-square';
import Pencil from 'lucide-solid/icons/pencil';
import Trash from 'lucide-solid/icons/trash';
import Upload from 'lucide-solid/icons/upload';
import { createSignal, For, type JSX, Match, onMount, Show, Switch } from 'solid-js';
import type { ConversationSummary } from '../../../assistant/assistant.ts';
import { createQuery } from '../../state/query.ts';
import { useAtom } from '../../state/use-atom.ts';
import { counted } from '../../widgets/figures.ts';
import { FileButton } from '../../widgets/FileButton.tsx';
import { Menu, MenuItem, MenuSeparator } from '../../widgets/Menu.tsx';
import { EmptyState, ErrorState } from '../../widgets/States.tsx';
import { focusComposer } from '../panel-state.ts';
import { formatMoment } from '../text/moment.ts';
import { useAssistant } from '../use-assistant.ts';
import {
  changes,
  deleteConversation,
  exportConversation,
  IMPORTABLE,
  importConversation,
  renameConversation,
} from './actions.ts';
import './history.css';

export function HistoryList(): JSX.Element {
  const { history } = useAssistant();
  const [search, setSearch] = createSignal('');
  const found = createQuery(() => history.list(search().trim() || undefined), changes);
  let input!: HTMLInputElement;
  onMount(() => setTimeout(() => input.focus()));

  return (
    <div class="history">
      <div class="row">
        <input
          ref={input}
          class="input"
          type="search"
          aria-label="Search conversations"
          placeholder="Search conversations"
          onInput={() => setSearch(input.value)}
          onKeyDown={(event) => event.key === 'Escape' && search() === '' && focusComposer()}
        />
        <FileButton icon={Upload} accept={IMPORTABLE} onFile={(file) => importConversation(history, file)}>
          Import
        </FileButton>
      </div>
      <Switch>
        <Match when={found.error()}>
          <ErrorState title="The conversations could not be read" text={found.error()} />
        </Match>
        <Match when={found.value()?.length === 0}>
          <EmptyState
            icon={MessageSquare}
            title={search() ? 'No conversation matches' : 'No conversations yet'}
            text={
              search()
                ? 'The search looks in titles, questions, answers and results.'
                : 'They are kept in this browser, with their results.'
            }
          />
        </Match>
        <Match when={found.value()}>
          <ul class="history-list" aria-label="Past conversations">
            <For each={found.value()}>{(summary) => <PastConversation summary={summary} />}</For>
          </ul>
        </Match>
      </Switch>
    </div>
  );
}

function PastConversation({ summary }: { summary: ConversationSummary }): JSX.Element {
  const assistant = useAssistant();
  const { history } = assistant;
  const { id, title } = summary;
  const header = useAtom(assistant.header);

  return (
    <li aria-current={header().conversationId === id}>
      <button type="button" class="grow" onClick={() => void assistant.open(id).then(focusComposer)}>
        <strong class="truncate">{title}</strong>
        <Show when={summary.excerpt}>
          <span class="history-excerpt">{summary.excerpt?.replaceAll('**', '')}</span>
        </Show>
        <span class="faint">
          {formatMoment(summary.updatedAt)} · {counted(summary.turns, 'question')}
        </span>
      </button>
      <Menu small icon={Ellipsis} label={`Actions for ${title}`} placement="bottom-end">
        <MenuItem icon={Pencil} onSelect={() => renameConversation(history, summary)}>
          Rename…
        </MenuItem>
        <MenuItem icon={Download} onSelect={() => exportConversation(history, id, 'markdown')}>
          Export as Markdown
        </MenuItem>
        <MenuItem icon={Download} onSelect={() => exportConversation(history, id, 'jsonl')}>
          Export as JSON lines
        </MenuItem>
        <MenuSeparator />
        <MenuItem danger icon={Trash} onSelect={() => deleteConversation(history, summary)}>
          Delete
        </MenuItem>
      </Menu>
    </li>
  );
}
