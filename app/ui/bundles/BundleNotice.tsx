import { For, type JSX, Show } from 'solid-js';
import { CommandButton } from '../shell/CommandButton.tsx';
import { useWorkspace } from '../state/app.ts';
import { useAtom } from '../state/use-atom.ts';
import { Notice } from '../widgets/States.tsx';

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
                <CommandButton
                  group="Bundle"
                  title="Show the bundle’s details"
                  run={async () => (await import('./BundleFacts.tsx')).showBundle(bundle)}
                >
                  {bundle.notes ? 'Notes and details' : 'Details'}
                </CommandButton>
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
