import type { App } from '../state/app.ts';
import { pickPaths } from './PathPicker.tsx';

/** Every change of project that the user makes goes through here, since Claude Code may be at work in the one that is left. */
export async function changeProject({ assistant }: App, change: () => Promise<void>): Promise<void> {
  if (await assistant.beforeProjectSwitch()) await change();
}

export async function pickProject(app: App): Promise<void> {
  const [path] = await pickPaths({ title: 'Open a project', kind: 'folder', action: 'Open' });
  if (path) await changeProject(app, () => app.workspace.session.openProject(path));
}

export async function createProject(app: App): Promise<void> {
  const [path] = await pickPaths({ title: 'Create a project in a folder', kind: 'folder', action: 'Use' });
  if (path) await changeProject(app, () => app.workspace.session.createProject(path));
}
