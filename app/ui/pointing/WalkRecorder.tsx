import Check from 'lucide-solid/icons/check';
import CircleDot from 'lucide-solid/icons/circle-dot';
import Crosshair from 'lucide-solid/icons/crosshair';
import Pencil from 'lucide-solid/icons/pencil';
import Plus from 'lucide-solid/icons/plus';
import { createSignal, type JSX } from 'solid-js';
import { STEP_CAPTION_CHARS } from '../../workspace/pointing/walk.ts';
import { useWorkspace } from '../state/app.ts';
import { registerCommands } from '../state/commands.ts';
import { useAtom } from '../state/use-atom.ts';
import { Button } from '../widgets/Button.tsx';
import { attempt } from '../widgets/Toasts.tsx';
import { pointAtSomething, setRecording } from './pointing-actions.ts';

/** Adds what is shown and lit to a walk, a step at a time. Each step is saved as it is added. */
export function WalkRecorder(props: { name: string }): JSX.Element {
  let input!: HTMLInputElement;
  const workspace = useWorkspace();
  const { walks, pointing, reports } = workspace;
  const all = useAtom(walks.shelf.all);
  const [caption, setCaption] = createSignal('');
  const count = (): number => all().find(({ name }) => name === props.name)?.steps.length ?? 0;

  async function addStep(): Promise<void> {
    if (caption().trim() === '') return;
    await walks.record(props.name, caption().trim());
    setCaption('');
    pointing.clear();
  }

  async function finish(): Promise<void> {
    await addStep();
    if (count() > 0) await reports.show({ kind: 'walk', name: props.name });
    setRecording(undefined);
  }

  registerCommands(() => [
    { group: 'Walk', title: 'Write the step’s caption', icon: Pencil, keys: 'shift+w', run: () => input.focus() },
    { group: 'Walk', title: 'Add this step to the walk', icon: Plus, disabled: caption().trim() === '', run: addStep },
    { group: 'Walk', title: 'Finish recording the walk', icon: Check, run: finish },
  ]);

  return (
    <form
      class="walk-bar"
      aria-label="Walk recorder"
      onSubmit={(event) => {
        event.preventDefault();
        void attempt(addStep);
      }}
    >
      <span class="walk-bar-icon" data-tone="danger">
        <CircleDot />
      </span>
      <label class="grow">
        <span class="eyebrow truncate">
          Recording {props.name} · caption of step {count() + 1}
        </span>
        <input
          ref={input}
          class="input"
          placeholder="Set the view up, then say what it shows (Shift+W)"
          onKeyDown={({ key }) => key === 'Escape' && input.blur()}
          maxLength={STEP_CAPTION_CHARS}
          value={caption()}
          onInput={({ currentTarget }) => setCaption(currentTarget.value)}
        />
      </label>
      <Button icon={Crosshair} onClick={() => void attempt(() => pointAtSomething(workspace))}>
        Point at…
      </Button>
      <Button type="submit" variant="primary" disabled={caption().trim() === ''}>
        Add step
      </Button>
      <Button variant="ghost" onClick={() => void attempt(finish)}>
        Done
      </Button>
    </form>
  );
}
