import { type Core, openCore, type Platform } from './core.ts';

/** What is open and shown. The window's controls and the verbs call the same operations on it. */
export type Workspace = Core;

export async function openWorkspace(platform: Platform): Promise<Workspace> {
  return openCore(platform);
}
