import Import from 'lucide-solid/icons/import';
import Package from 'lucide-solid/icons/package';
import PackageOpen from 'lucide-solid/icons/package-open';
import type { Accessor } from 'solid-js';
import type { LogSource } from '../../workspace/log-request.ts';
import { pickLocalFiles } from '../opening/local-files.ts';
import { changeProject } from '../opening/projects.ts';
import { type App, useApp } from '../state/app.ts';
import type { Command } from '../state/commands.ts';
import { useAtom } from '../state/use-atom.ts';

export const openBundle = (app: App, source: LogSource): Promise<void> =>
  changeProject(app, () => app.workspace.bundles.open(source));

export function useBundleCommands(): Accessor<Command[]> {
  const app = useApp();
  const { workspace } = app;
  const link = useAtom(app.link.state);
  const opened = useAtom(workspace.logs.current);
  const project = useAtom(workspace.projects.current);
  const isAway = (): boolean => link().status !== 'connected';

  async function withPicked(title: string, use: (source: LogSource) => Promise<void>): Promise<void> {
    const { pickPaths } = await import('../opening/PathPicker.tsx');
    const [source] = isAway()
      ? await pickLocalFiles()
      : (await pickPaths({ title, kind: 'file', action: 'Open' })).map((path): LogSource => ({ kind: 'path', path }));
    if (source) await use(source);
  }

  return () => [
    {
      group: 'Bundle',
      title: 'Pack an evidence bundle…',
      icon: Package,
      disabled: !opened() || isAway(),
      run: async () => (await import('./PackDialog.tsx')).showPackDialog(),
    },
    {
      group: 'Bundle',
      title: 'Open a bundle…',
      icon: PackageOpen,
      run: () => withPicked('Open an evidence bundle', (source) => openBundle(app, source)),
    },
    {
      group: 'Bundle',
      title: 'Import from a bundle…',
      icon: Import,
      disabled: project()?.kind === 'bundle',
      run: () =>
        withPicked('Import from an evidence bundle', async (source) =>
          (await import('./ImportDialog.tsx')).showImportDialog(workspace, source),
        ),
    },
  ];
}
