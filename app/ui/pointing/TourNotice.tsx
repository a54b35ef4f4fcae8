import X from 'lucide-solid/icons/x';
import { type JSX, Show } from 'solid-js';
import { CommandButton } from '../shell/CommandButton.tsx';
import { useWorkspace } from '../state/app.ts';
import { registerCommands } from '../state/commands.ts';
import { useCurrentLog } from '../state/open-log.ts';
import { createPreference } from '../state/preference.ts';
import { useAtom } from '../state/use-atom.ts';
import { IconButton } from '../widgets/Button.tsx';
import { Notice } from '../widgets/States.tsx';
import { attempt } from '../widgets/Toasts.tsx';

/** Offers each sample's first walk, until it has been taken or turned down. */
export function TourNotice(): JSX.Element {
  const { projects, walks } = useWorkspace();
  const project = useAtom(projects.current);
  const all = useAtom(walks.shelf.all);
  const log = useCurrentLog();
  const tour = (): string | undefined => (project()?.kind === 'sample' ? all()[0]?.title : undefined);
  const [answered, setAnswered] = createPreference<string>('tours-answered', '');
  const isAnswered = (): boolean => answered().split('\n').includes(tour()!);
  const answer = (): void => setAnswered(`${answered()}\n${tour()}`);

  function start(): void {
    answer();
    void attempt(() => walks.play(all()[0]!.name));
  }

  const isOffered = (): boolean => Boolean(tour() && !isAnswered() && log());
  registerCommands(() => (isOffered() ? [{ group: 'Walk', title: 'Skip the tour', icon: X, run: answer }] : []));

  return (
    <Show when={isOffered()}>
      <Notice
        actions={
          <>
            <CommandButton group="Walk" title="Take the tour" run={start}>
              Take the tour
            </CommandButton>
            <IconButton small icon={X} label="Skip the tour" onClick={answer} />
          </>
        }
      >
        This sample hides an incident. A short tour finds its cause.
      </Notice>
    </Show>
  );
}
