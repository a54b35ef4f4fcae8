import type { Workspace } from '../../workspace/workspace.ts';
import { pickPaths } from '../opening/PathPicker.tsx';

export async function pickRoot({ source, projects }: Workspace): Promise<void> {
  const project = projects.current.get();
  const start = project?.kind === 'folder' ? project.folder : undefined;
  const [path] = await pickPaths({ title: 'Add a source root', kind: 'folder', action: 'Add', start });
  if (path) await source.roots.add(path);
}
