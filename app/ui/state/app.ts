import { createContext, useContext } from 'solid-js';
import type { Assistant } from '../../assistant/assistant.ts';
import type { WindowLink } from '../../link/window-link.ts';
import type { Dispatcher } from '../../verbs/dispatcher.ts';
import type { Workspace } from '../../workspace/workspace.ts';

/** What the window's entry point builds, and every component can reach. */
export interface App {
  workspace: Workspace;
  link: WindowLink;
  /** The verbs are no part of the first load. */
  loadDispatcher(this: void): Promise<Dispatcher>;
  assistant: Assistant;
  /** Settles when the first log has been opened, or has failed to. */
  started: Promise<void>;
}

export const AppContext = createContext<App>();

export const useApp = (): App => useContext(AppContext)!;
export const useWorkspace = (): Workspace => useApp().workspace;
