import { For, type JSX, Show } from 'solid-js';
import { useWorkspace } from '../state/app.ts';
import { useAtom } from '../state/use-atom.ts';
import { Button } from '../widgets/Button.tsx';
import { Notice } from '../widgets/States.tsx';
import { attempt } from '../widgets/Toasts.tsx';

/** Says, for as long as a bundle is open, who signed it and that it is a copy. */
export function BundleNotice(): JSX.Element {
  const { bundles } = useWorkspace();
  const current = useAtom(bundles.current);
  const opening = useAtom(bundles.opening);
  return (
    <>
      <Show when={opening()}>{(name) => <Notice>Checking and unpacking {name()}…</Notice>}</Show>
      <Show when={current()} keyed>
        {(bundle) => (
          <>
            <Notice
              actions={
                <Button
                  small
                  onClick={() => void attempt(async () => (await import('./BundleFacts.tsx')).showBundle(bundle))}
                >
                  {bundle.notes ? 'Notes and details' : 'Details'}
                </Button>
              }
            >
              <strong>{bundle.fileName}</strong> is unchanged since{' '}
              <Show when={!bundle.isOwn} fallback="this install">
                the key <code>{bundle.signer}</code>
              </Show>{' '}
              signed it. This is a throwaway copy: what you change is not kept.
            </Notice>
            <For each={bundle.warnings}>{(text) => <Notice tone="warning">{text}</Notice>}</For>
          </>
        )}
      </Show>
    </>
  );
}
