import ArrowLeft from 'lucide-solid/icons/arrow-left';
import ArrowRight from 'lucide-solid/icons/arrow-right';
import { type JSX, onCleanup } from 'solid-js';
import { useWorkspace } from '../state/app.ts';
import { registerCommands } from '../state/commands.ts';
import { useAtom } from '../state/use-atom.ts';
import { IconButton } from '../widgets/Button.tsx';
import { attempt } from '../widgets/Toasts.tsx';
import { FilterInput } from './FilterInput.tsx';
import './filter.css';

export function FilterBar(): JSX.Element {
  const { view } = useWorkspace();
  const history = useAtom(view.history);
  const [back, forward] = [(): Promise<void> => view.back(), (): Promise<void> => view.forward()];
  registerCommands(() => [
    { group: 'View', title: 'Go back', icon: ArrowLeft, keys: '[', disabled: history().past.length === 0, run: back },
    {
      group: 'View',
      title: 'Go forward',
      icon: ArrowRight,
      keys: ']',
      disabled: history().future.length === 0,
      run: forward,
    },
  ]);
  // A mouse's own back and forward buttons would leave the page.
  function onMouseUp(event: MouseEvent): void {
    const travel = { 3: back, 4: forward }[event.button];
    if (!travel) return;
    event.preventDefault();
    void attempt(travel);
  }
  addEventListener('mouseup', onMouseUp);
  onCleanup(() => removeEventListener('mouseup', onMouseUp));

  return (
    <div class="filter-bar" role="search">
      <IconButton
        icon={ArrowLeft}
        label="Back"
        keys="["
        disabled={history().past.length === 0}
        onClick={() => void attempt(back)}
      />
      <IconButton
        icon={ArrowRight}
        label="Forward"
        keys="]"
        disabled={history().future.length === 0}
        onClick={() => void attempt(forward)}
      />
      <FilterInput />
    </div>
  );
}
