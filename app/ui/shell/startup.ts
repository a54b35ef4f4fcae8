import { Failure } from '../../../protocol/failure.ts';
import type { WindowLink } from '../../link/window-link.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { offerToFollow } from '../opening/offer-to-follow.ts';
import { attempt } from '../widgets/Toasts.tsx';

/**
 * Opens what the command line named, else what was open last, and resolves when that has been tried. It goes on
 * listening: for later launches, which `mayLeave` can refuse, and for the helper if it was away.
 */
export function startUp(
  link: WindowLink,
  { session, logs }: Workspace,
  mayLeave: () => Promise<boolean>,
): Promise<void> {
  let launched: unknown;
  let awaitsHelper = true;
  let isFirst = true;

  async function openWhatIsDue(asksFirst: boolean): Promise<void> {
    const launch = link.launch.get() === launched ? undefined : link.launch.get();
    const namesLogs = Boolean(launch?.logs.length);
    const restores = awaitsHelper && !namesLogs && !logs.current.get();
    launched = link.launch.get();
    awaitsHelper &&= link.state.get().status !== 'connected';
    if (restores) await session.restore().catch(unlessAway);
    if (!launch || (asksFirst && namesLogs && !(await mayLeave()))) return;
    const follow = (): Promise<void> => session.launch({ ...launch, follow: true });
    await session.launch(launch).catch((error: unknown) => offerToFollow(error, follow));
  }

  return new Promise((resolve) => {
    link.state.subscribe(({ status }) => {
      if (isFirst ? status === 'connecting' : status !== 'connected') return;
      const asksFirst = !isFirst;
      isFirst = false;
      void attempt(() => openWhatIsDue(asksFirst)).then(resolve);
    });
  });
}

function unlessAway(error: unknown): void {
  if (!(error instanceof Failure && error.code === 'away')) throw error;
}
