import X from 'lucide-solid/icons/x';
import { type JSX, Show } from 'solid-js';
import { useWorkspace } from '../state/app.ts';
import { useCurrentLog } from '../state/open-log.ts';
import { createPreference } from '../state/preference.ts';
import { useAtom } from '../state/use-atom.ts';
import { Button, IconButton } from '../widgets/Button.tsx';
import { Notice } from '../widgets/States.tsx';
import { attempt } from '../widgets/Toasts.tsx';

/** Offers the sample's first walk, until it has been taken or turned down. */
export function TourNotice(): JSX.Element {
  const { projects, walks } = useWorkspace();
  const project = useAtom(projects.current);
  const all = useAtom(walks.shelf.all);
  const log = useCurrentLog();
  const [isAnswered, setAnswered] = createPreference<boolean>('tour-answered', false);

  function start(): void {
    setAnswered(true);
    void attempt(() => walks.play(all()[0]!.name));
  }

  return (
    <Show when={!isAnswered() && project()?.kind === 'sample' && all().length > 0 && log()}>
      <Notice
        actions={
          <>
            <Button small onClick={start}>
              Take the tour
            </Button>
            <IconButton small icon={X} label="Skip the tour" onClick={() => setAnswered(true)} />
          </>
        }
      >
        This sample hides an outage. A short tour finds its cause.
      </Notice>
    </Show>
  );
}
