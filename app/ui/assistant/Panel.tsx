import { createMemo, ErrorBoundary, type JSX, Show, Suspense } from 'solid-js';
import { describeFailure } from '../../../protocol/failure.ts';
import { useAtom } from '../state/use-atom.ts';
import { lazyNamed } from '../widgets/lazy-named.ts';
import { ErrorState } from '../widgets/States.tsx';
import { Composer } from './composer/Composer.tsx';
import { Header } from './header/Header.tsx';
import { HistoryList } from './history/HistoryList.tsx';
import { Notices } from './Notices.tsx';
import { isHistoryShown } from './panel-state.ts';
import { useAssistant } from './use-assistant.ts';
import { Welcome } from './Welcome.tsx';
import './panel.css';

const Transcript = lazyNamed(() => import('./transcript/Transcript.tsx'), 'Transcript');

export function Panel(): JSX.Element {
  const assistant = useAssistant();
  const entries = useAtom(assistant.entries);
  const header = useAtom(assistant.header);
  const shownId = createMemo(() => entries().length > 0 && header().conversationId);
  return (
    <div class="assistant">
      <Header />
      <Show when={!isHistoryShown()} fallback={<HistoryList />}>
        <div class="assistant-body">
          <Show when={shownId()} keyed fallback={<Welcome />}>
            <ErrorBoundary
              fallback={(error) => (
                <ErrorState title="The conversation could not be shown" text={describeFailure(error).message} />
              )}
            >
              <Suspense>
                <Transcript />
              </Suspense>
            </ErrorBoundary>
          </Show>
        </div>
        <div class="assistant-foot">
          <Notices />
          <Composer />
        </div>
      </Show>
    </div>
  );
}
