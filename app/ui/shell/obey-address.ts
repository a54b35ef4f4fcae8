import type { App } from '../state/app.ts';
import { allCommands } from '../state/commands.ts';
import { attempt } from '../widgets/Toasts.tsx';
import { takeFromAddress } from './address.ts';

/** Does what the address's fragment asks, once the window has started and whenever the fragment changes. */
export function obeyAddress({ link, workspace, started }: App): void {
  async function obey(): Promise<void> {
    const [code, view, command] = [takeFromAddress('code'), takeFromAddress('view'), takeFromAddress('do')];
    if (code) link.redeem(code);
    await started;
    if (view) await (await import('../sharing/view-link.ts')).openSharedView(workspace, view);
    if (command)
      await allCommands()
        .find(({ shortcut }) => shortcut === command)
        ?.run();
  }
  addEventListener('hashchange', () => void attempt(obey));
  void attempt(obey);
}
