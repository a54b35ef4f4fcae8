import Sparkles from 'lucide-solid/icons/sparkles';
import { type JSX, Show } from 'solid-js';
import { Button } from '../widgets/Button.tsx';
import { needsUser } from './attention.ts';

export function AssistantButton(props: { open: boolean; onToggle: () => void }): JSX.Element {
  return (
    <Button variant="ghost" icon={Sparkles} aria-pressed={props.open} onClick={() => props.onToggle()}>
      Assistant
      <Show when={needsUser() && !props.open}>
        <span class="badge" data-tone="warning">
          needs you
        </span>
      </Show>
    </Button>
  );
}
