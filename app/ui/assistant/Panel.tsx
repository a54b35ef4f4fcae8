import { createMemo, type JSX, Show, Suspense } from 'solid-js';
import { useAtom } from '../state/use-atom.ts';
import { lazyNamed } from '../widgets/lazy-named.ts';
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
            <Suspense>
              <Transcript />
            </Suspense>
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
