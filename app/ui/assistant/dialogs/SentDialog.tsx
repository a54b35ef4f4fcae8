import ChevronRight from 'lucide-solid/icons/chevron-right';
import { createSignal, For, type JSX, Show } from 'solid-js';
import type { Assistant, Sent } from '../../../assistant/assistant.ts';
import { Dialog, showDialog } from '../../widgets/Dialog.tsx';
import { counted } from '../../widgets/figures.ts';
import { ResultBox } from '../text/DataBox.tsx';
import { formatMoment } from '../text/moment.ts';
import './dialogs.css';

export function openSent(assistant: Assistant): Promise<void> {
  const sent = assistant.sent();
  return showDialog((close) => (
    <Dialog title="What was sent" width={720} onClose={close}>
      <p class="muted">
        {sent.length === 0
          ? 'No result has been handed over in this conversation.'
          : 'Besides your questions, this is what was handed over in this conversation, or to an external client, as it was received.'}
      </p>
      <ol class="sent">
        <For each={sent}>{(item) => <SentItem item={item} />}</For>
      </ol>
    </Dialog>
  ));
}

function SentItem({ item }: { item: Sent }): JSX.Element {
  const [isOpen, setOpen] = createSignal(false);
  return (
    <li>
      <button type="button" class="row" aria-expanded={isOpen()} onClick={() => setOpen(!isOpen())}>
        <ChevronRight />
        <span class="truncate">{item.what}</span>
        <span class="grow truncate faint">to {item.to}</span>
        <span class="figure faint">
          {counted(item.length, 'character')} · {formatMoment(item.at)}
        </span>
      </button>
      <Show when={isOpen()}>
        <ResultBox label="Text" result={item} />
      </Show>
    </li>
  );
}
