import Route from 'lucide-solid/icons/route';
import { type JSX, Show, Suspense } from 'solid-js';
import { useLog } from '../state/open-log.ts';
import { lazyNamed } from '../widgets/lazy-named.ts';
import { Pane } from '../widgets/Pane.tsx';
import { RecordList } from './RecordList.tsx';
import { followedId } from './request.ts';
import './records.css';

const RecordDetail = lazyNamed(() => import('./detail/RecordDetail.tsx'), 'RecordDetail');

export function RecordsTab(): JSX.Element {
  const open = useLog();
  return (
    <>
      <Show when={followedId(open)}>
        {(id) => (
          <p class="request-bar">
            <Route />
            <span class="truncate">
              Following <code>{id()}</code> through the whole log
            </span>
          </p>
        )}
      </Show>
      <RecordList />
      <Show when={open.view().selected !== null}>
        <Pane
          name="detail"
          label="Record detail"
          class="detail"
          spot="detail"
          edge="top"
          size={290}
          min={120}
          max={1200}
        >
          <Suspense>
            <RecordDetail />
          </Suspense>
        </Pane>
      </Show>
    </>
  );
}
