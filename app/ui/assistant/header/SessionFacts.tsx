import ChevronRight from 'lucide-solid/icons/chevron-right';
import Folder from 'lucide-solid/icons/folder';
import RotateCw from 'lucide-solid/icons/rotate-cw';
import { createEffect, createMemo, Index, type JSX, Show } from 'solid-js';
import { useAtom } from '../../state/use-atom.ts';
import { formatShare } from '../../widgets/figures.ts';
import { areDetailsShown, setDetailsShown } from '../panel-state.ts';
import { useAssistant } from '../use-assistant.ts';

let openedFor: string | null = null;

export function SessionFacts(): JSX.Element {
  const assistant = useAssistant();
  const header = useAtom(assistant.header);
  const status = useAtom(assistant.status);
  const notice = useAtom(assistant.notice);
  const attention = createMemo(() => header().attention);
  // The amount spent comes last, and must not be what a narrow panel cuts off.
  const billing = (): string => header().billing.toReversed().join(' · ');

  createEffect(() => {
    if (attention() !== null && attention() !== openedFor) setDetailsShown(true);
    openedFor = attention();
  });

  return (
    <div class="session">
      <div class="session-facts" role="group" aria-label="Session">
        <div class="session-line">
          <Show when={header().model}>{(model) => <span class="truncate">{model()}</span>}</Show>
          <Show when={header().folder}>
            {(folder) => (
              <span class="session-folder truncate" data-tip={folder().full}>
                <Folder />
                {folder().short}
              </span>
            )}
          </Show>
          <button
            type="button"
            class="session-toggle"
            aria-expanded={areDetailsShown()}
            onClick={() => setDetailsShown(!areDetailsShown())}
          >
            Details
            <ChevronRight />
          </button>
        </div>
        <Show when={billing() || header().contextShare}>
          <div class="session-line">
            <span class="grow truncate" data-tip={billing() || undefined}>
              {billing()}
            </span>
            <Show when={header().contextShare}>
              {(share) => <span class="figure">Context {formatShare(share())}</span>}
            </Show>
          </div>
        </Show>
      </div>
      <Show when={status().restartChip}>
        <button type="button" class="badge" data-tone="warning" onClick={() => assistant.askRestart()}>
          <RotateCw />
          {status().restartChip}
        </button>
      </Show>
      <Show when={areDetailsShown()}>
        <div class="session-details" role="group" aria-label="Details" tabindex="0">
          <Show when={attention()}>
            <p class="session-attention">Needs attention: {attention()}</p>
          </Show>
          <Show when={header().details.length > 0} fallback={<p>Nothing has started yet.</p>}>
            <dl>
              <Index each={header().details.filter(({ value }) => value !== notice())}>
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
