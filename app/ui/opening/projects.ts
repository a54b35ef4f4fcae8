import type { App } from '../state/app.ts';

/** Every change of project that the user makes goes through here, since Claude Code may be at work in the one that is left. */
export async function changeProject({ assistant }: App, change: () => Promise<void>): Promise<void> {
  if (await assistant.beforeProjectSwitch()) await change();
}

async function pickFolder(title: string, action: string): Promise<string | undefined> {
  const { pickPaths } = await import('./PathPicker.tsx');
  return (await pickPaths({ title, action, kind: 'folder' }))[0];
}

export async function pickProject(app: App): Promise<void> {
  const path = await pickFolder('Open a project', 'Open');
  if (path) await changeProject(app, () => app.workspace.session.openProject(path));
}

export async function createProject(app: App): Promise<void> {
  const path = await pickFolder('Create a project in a folder', 'Use');
  if (path) await changeProject(app, () => app.workspace.session.createProject(path));
}
