import PictureInPicture from 'lucide-solid/icons/picture-in-picture-2';
import { type JSX, Show } from 'solid-js';
import { Button } from '../widgets/Button.tsx';
import { EmptyState } from '../widgets/States.tsx';
import { Panel } from './Panel.tsx';
import { popOut, revealPanel, setPopOut } from './panel-state.ts';

export function AssistantPanel(): JSX.Element {
  return (
    <Show when={popOut()} fallback={<Panel />}>
      <EmptyState icon={PictureInPicture} title="The assistant has its own window">
        <Button onClick={revealPanel}>Show it</Button>
        <Button onClick={() => setPopOut()}>Bring it back</Button>
      </EmptyState>
    </Show>
  );
}
