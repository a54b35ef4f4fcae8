import { computed, type ReadableAtom } from 'nanostores';
import type { Workspace } from '../../workspace/workspace.ts';
import type { Chats } from '../chats.ts';
import type { Setup } from '../conversation/setup.ts';
import { hiddenPaths } from '../calls/reach.ts';
import type { AssistantSettings } from '../settings.ts';
import type { Trust } from './trust.ts';

export interface FollowParts {
  workspace: Workspace;
  chats: Chats;
  trust: Trust;
  settings: ReadableAtom<AssistantSettings>;
  wanted: ReadableAtom<Setup | null>;
  ready: Promise<unknown>;
}

/** Tells a running process of changes to the settings, the project, trust and the open logs. Returns what stops it. */
export function followChanges({ workspace, chats, trust, settings, wanted, ready }: FollowParts): () => void {
  const { link } = workspace;
  let restored = false;

  function compare(): void {
    const { session, setup, process, engine, attached } = chats.state.get();
    if (engine === 'in-app' && attached && settings.get().mode !== 'in-app') {
      return chats.dispatch({ kind: 'end', why: 'the in-app assistant was switched off' });
    }
    if (process === 'none' || !setup) return;
    const confirmed =
      !session ||
      trust.folders.get().some(({ path, profile }) => path === session.folder && profile === session.profile);
    const now = wanted.get();
    // Until a reloaded page has opened its project again, it only seems to have none.
    chats.dispatch({ kind: 'wanted', confirmed, setup: now && !restored ? { ...now, folder: setup.folder } : now });
  }

  /** A request that is lost with the connection is made again when the process is next heard from. */
  async function tellProcess(): Promise<void> {
    const { id: conversation, session, attached } = chats.state.get();
    if (!session || !attached || !restored) return;
    if (session.profile === 'full') await link.request('claude.recheck', { conversation });
    else await link.request('claude.hide', { conversation, hiddenPaths: await hiddenPaths(workspace) });
  }

  function onChange(): void {
    compare();
    tellProcess().catch(() => {});
  }

  void ready.then(() => {
    restored = true;
    onChange();
  });
  const heard = computed(chats.state, ({ session, attached }) => attached && session);
  const sources = [
    wanted,
    settings,
    trust.folders,
    heard,
    workspace.settings.value,
    workspace.logs.current,
    workspace.baseline.current,
  ];
  const stops = sources.map((source: ReadableAtom<unknown>) => source.listen(onChange));
  return () => stops.forEach((stop) => stop());
}
