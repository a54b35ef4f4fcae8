import { type JSX, Show } from 'solid-js';
import { useApp } from '../state/app.ts';
import { useAtom } from '../state/use-atom.ts';
import { Notice } from '../widgets/States.tsx';

/** Shows its children while the helper is connected, and says what they need while it is not. */
export function NeedsHelper(props: { children: JSX.Element }): JSX.Element {
  const state = useAtom(useApp().link.state);
  return (
    <Show
      when={state().status === 'connected'}
      fallback={
        <Notice tone="warning">
          This needs the helper. Run <code>inquest</code> in a terminal.
        </Notice>
      }
    >
      {props.children}
    </Show>
  );
}
