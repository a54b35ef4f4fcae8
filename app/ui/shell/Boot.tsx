import { createRenderEffect, createResource, createSignal, ErrorBoundary, type JSX, Show } from 'solid-js';
import { describeFailure } from '../../../protocol/failure.ts';
import { AppContext } from '../state/app.ts';
import { theme } from '../state/layout.ts';
import { Button } from '../widgets/Button.tsx';
import { ErrorState, LoadingState } from '../widgets/States.tsx';
import { openApp } from './open-app.ts';
import { Shell } from './Shell.tsx';

const STORAGE_HINT = '\nLet this site store data in the browser, then reload.';

function BareWindow(props: { children: JSX.Element }): JSX.Element {
  return (
    <main class="shell">
      <h1 class="visually-hidden">Inquest</h1>
      {props.children}
    </main>
  );
}

export function Boot(): JSX.Element {
  const [isBlocked, setBlocked] = createSignal(false);
  const [app] = createResource(() => openApp(() => setBlocked(true)));
  createRenderEffect(() => (document.documentElement.dataset.theme = theme()));

  const failed = (error: unknown): JSX.Element => (
    <BareWindow>
      <ErrorState
        title="Inquest could not go on"
        text={describeFailure(error).message + (error instanceof DOMException ? STORAGE_HINT : '')}
      >
        <Button onClick={() => location.reload()}>Reload</Button>
      </ErrorState>
    </BareWindow>
  );
  const waiting = (
    <BareWindow>
      <LoadingState
        text={
          isBlocked() ? 'An older Inquest is open in another window. Close it, and this one will start.' : 'Starting'
        }
      />
    </BareWindow>
  );

  return (
    <ErrorBoundary fallback={failed}>
      <Show when={app()} keyed fallback={waiting}>
        {(opened) => (
          <AppContext.Provider value={opened}>
            <Shell />
          </AppContext.Provider>
        )}
      </Show>
    </ErrorBoundary>
  );
}
