import { createSignal, For, type JSX, Show } from 'solid-js';
import type { PairedWindow } from '../../../protocol/pairing.ts';
import { formatMoment } from '../assistant/text/moment.ts';
import { useApp } from '../state/app.ts';
import { useAtom } from '../state/use-atom.ts';
import { Button } from '../widgets/Button.tsx';
import { confirmAction } from '../widgets/Dialog.tsx';
import { attempt } from '../widgets/Toasts.tsx';
import { NeedsHelper } from './NeedsHelper.tsx';

export function WindowsSection(): JSX.Element {
  return (
    <NeedsHelper>
      <p class="muted">These browsers can use the helper on this computer.</p>
      <PairedWindows />
      <h4>Signer</h4>
      <Signer />
    </NeedsHelper>
  );
}

function PairedWindows(): JSX.Element {
  const { link } = useApp();
  const [paired, setPaired] = createSignal<PairedWindow[]>([]);
  void attempt(async () => setPaired(await link.request('pairing.list', {})));

  async function revoke({ id, label, current }: PairedWindow): Promise<void> {
    const confirmed = await confirmAction({
      title: current ? 'Revoke this browser?' : `Revoke “${label}”?`,
      text: 'It loses the helper until you run inquest and open the new link in it. Its conversations stay in it.',
      action: 'Revoke',
      danger: true,
    });
    if (!confirmed) return;
    await link.request('pairing.revoke', { id });
    setPaired((all) => all.filter((other) => other.id !== id));
  }

  return (
    <ul class="settings-list" aria-label="Paired windows">
      <For each={paired()}>
        {(browser) => (
          <li>
            <div class="grow">
              {browser.label}
              <p class="field-note">
                Paired {formatMoment(browser.pairedAt)} · last seen {formatMoment(browser.lastSeenAt)}
              </p>
            </div>
            <Show when={browser.current}>
              <span class="badge" data-tone="accent">
                This browser
              </span>
            </Show>
            <Button small variant="danger" onClick={() => void attempt(() => revoke(browser))}>
              Revoke
            </Button>
          </li>
        )}
      </For>
    </ul>
  );
}

function Signer(): JSX.Element {
  const state = useAtom(useApp().link.state);
  return (
    <Show when={state()} keyed>
      {(now) =>
        now.status === 'connected' && (
          <ul class="settings-list">
            <li>
              <div class="grow">
                <Show when={now.signer} fallback="Local build">
                  <span class="mono">{now.signer}</span>
                </Show>
                <p class="field-note">
                  Inquest {now.helper.appVersion}.{' '}
                  {now.signer ? 'This publisher’s key signed it.' : 'No publisher signed it.'} You are asked before
                  another signer is accepted.
                </p>
              </div>
            </li>
          </ul>
        )
      }
    </Show>
  );
}
