// What a person can do that takes a question first.
import type { Workspace } from '../../workspace/workspace.ts';
import { pickPaths } from '../opening/PathPicker.tsx';
import { askText } from '../widgets/ask-text.tsx';
import { confirmAction } from '../widgets/Dialog.tsx';
import { toast } from '../widgets/Toasts.tsx';

export async function pickGraphml({ topology, projects }: Workspace): Promise<void> {
  const project = projects.current.get();
  const start = project?.kind === 'folder' ? project.folder : undefined;
  const [path] = await pickPaths({ title: 'Open GraphML', kind: 'file', action: 'Open', start });
  if (!path) return;
  await topology.graphml.open(path);
  await topology.show({});
}

/** A slip in the palette must not open a file that someone else's project names. */
export async function openOffered({ topology: { graphml } }: Workspace, path: string): Promise<void> {
  const question = { title: 'Open a graph from outside the project’s folder?', text: path, action: 'Open' };
  if (await confirmAction(question)) await graphml.open(path);
}

export async function askNodeField({ topology }: Workspace): Promise<void> {
  const value = topology.scene.get().by;
  const hint = 'Each of its values is a node, such as a service, a host or a logger.';
  const by = await askText({ title: 'Name nodes by a field', label: 'Field', action: 'Use', value, hint });
  if (by === undefined) return;
  await topology.load(by, {});
  await topology.show({ by, selected: null, focus: [] });
}

export async function saveFocus({ topology }: Workspace): Promise<void> {
  const { focus, by } = topology.scene.get();
  const name = await askText({ title: 'Save this focus', label: 'Name', action: 'Save', value: focus.at(-1)?.name });
  if (name !== undefined) await topology.saveFocus((await topology.load(by, {})).graph, { name });
}

export async function deleteFocus({ topology: { focuses } }: Workspace, name: string): Promise<void> {
  await focuses.remove(name);
  toast(`Deleted the focus “${name}”.`, { action: { label: 'Undo', run: () => focuses.restore(name) } });
}
