import ChevronRight from 'lucide-solid/icons/chevron-right';
import Folder from 'lucide-solid/icons/folder';
import RotateCw from 'lucide-solid/icons/rotate-cw';
import { createEffect, createMemo, createSignal, Index, type JSX, Show } from 'solid-js';
import { useAtom } from '../../state/use-atom.ts';
import { formatShare } from '../../widgets/figures.ts';
import { useAssistant } from '../use-assistant.ts';

// The user's choice lasts as long as the page, and is never saved.
const [isOpen, setOpen] = createSignal(false);
let openedFor: string | null = null;

export function SessionFacts(): JSX.Element {
  const assistant = useAssistant();
  const header = useAtom(assistant.header);
  const status = useAtom(assistant.status);
  const attention = createMemo(() => header().attention);

  createEffect(() => {
    if (attention() !== null && attention() !== openedFor) setOpen(true);
    openedFor = attention();
  });

  return (
    <div class="session">
      <div class="session-line">
        <ul class="session-facts" aria-label="Session">
          <Show when={header().model}>{(model) => <li>{model()}</li>}</Show>
          <Show when={header().folder}>
            {(folder) => (
              <li data-tip={folder().full}>
                <Folder />
                {folder().short}
              </li>
            )}
          </Show>
          <Index each={header().billing}>{(fact) => <li>{fact()}</li>}</Index>
          <Show when={header().contextShare}>{(share) => <li>Context {formatShare(share())}</li>}</Show>
        </ul>
        <button type="button" class="session-toggle" aria-expanded={isOpen()} onClick={() => setOpen(!isOpen())}>
          Details
          <ChevronRight />
        </button>
      </div>
      <Show when={status().restartChip}>
        <button type="button" class="badge" data-tone="warning" onClick={() => assistant.askRestart()}>
          <RotateCw />
          {status().restartChip}
        </button>
      </Show>
      <Show when={isOpen()}>
        <div class="session-details" role="group" aria-label="Details" tabindex="0">
          <Show when={attention()}>
            <p class="session-attention">Needs attention: {attention()}</p>
          </Show>
          <Show when={header().details.length > 0} fallback={<p>Nothing has started yet.</p>}>
            <dl>
              <Index each={header().details}>
                {(fact) => (
                  <>
                    <dt>{fact().label}</dt>
                    <dd>{fact().value}</dd>
                  </>
                )}
              </Index>
            </dl>
          </Show>
        </div>
      </Show>
    </div>
  );
}
