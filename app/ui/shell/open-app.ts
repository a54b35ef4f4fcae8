import type { Pairing } from '../../link/pairing.ts';
import { createWindowLink, overWebSocket } from '../../link/window-link.ts';
import { openLog } from '../../log/open.ts';
import { openIndexedDbStore } from '../../store/indexed-db.ts';
import { openSettings } from '../../store/settings.ts';
import type { Dispatcher } from '../../verbs/dispatcher.ts';
import { openWorkspace } from '../../workspace/workspace.ts';
import { browserPlatform } from '../engine/browser-platform.ts';
import type { App } from '../state/app.ts';
import { takeFromAddress } from './address.ts';
import { startUp } from './startup.ts';

/** Builds what differs between the window and scripted mode, and the app on top of it. */
export async function openApp(onBlocked: () => void): Promise<App> {
  const code = takeFromAddress('code');
  const loadingAssistant = import('../../assistant/open-assistant.ts');
  const store = await openIndexedDbStore({ onBlocked });
  const link = createWindowLink({
    origin: location.origin,
    code,
    connect: overWebSocket(location.origin),
    fetch,
    label: browserName(),
    tabStorage: sessionStorage,
    storage: {
      load: async () => (await store.get('pairing', 'helper')) as Pairing | undefined,
      save: (pairing) => store.put('pairing', 'helper', pairing),
    },
  });
  const settings = await openSettings(store);
  const workspace = await openWorkspace({
    link,
    store,
    settings,
    openLog: (files, options) => openLog(files, options, browserPlatform),
    bytes: browserPlatform,
    loadMasker: async (mask) => (await import('../../review/masker.ts')).createMasker(mask),
    defaultZone: Intl.DateTimeFormat().resolvedOptions().timeZone,
    hasWindow: true,
  });
  let dispatcher: Dispatcher | undefined;
  async function loadDispatcher(): Promise<Dispatcher> {
    if (dispatcher) return dispatcher;
    const [{ createDispatcher }, { VERBS }] = await Promise.all([
      import('../../verbs/dispatcher.ts'),
      import('../../verbs/verbs.ts'),
    ]);
    return (dispatcher ??= createDispatcher(workspace, VERBS));
  }
  const started = startUp(link, workspace, async () => (await assistant).beforeProjectSwitch());
  const assistant = loadingAssistant.then(({ openAssistant }) =>
    openAssistant({ workspace, loadDispatcher, tabStorage: sessionStorage, ready: started }),
  );
  return { workspace, link, loadDispatcher, started, assistant: await assistant };
}

function browserName(): string {
  const first = (names: Record<string, string>): string | undefined =>
    Object.entries(names).find(([mark]) => navigator.userAgent.includes(mark))?.[1];
  const browser = first({ Firefox: 'Firefox', 'Edg/': 'Edge', Chrome: 'Chrome', Safari: 'Safari' }) ?? 'A browser';
  const system = first({ Windows: 'Windows', Mac: 'macOS', CrOS: 'ChromeOS', Linux: 'Linux' });
  return system ? `${browser} on ${system}` : browser;
}
