import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { loadMasker } from '../../app/headless/clusters.ts';
import { openFolderStore } from '../../app/headless/folder-store.ts';
import { createLocalLink } from '../../app/link/link.ts';
import { openLog } from '../../app/log/open.ts';
import { nodePlatform } from '../../app/headless/engine/node-platform.ts';
import { openSettings, type Settings } from '../../app/store/settings.ts';
import { createDispatcher } from '../../app/verbs/dispatcher.ts';
import { VERBS } from '../../app/verbs/verbs.ts';
import { openWorkspace } from '../../app/workspace/workspace.ts';
import { startLocalHelper } from '../../helper/scripted/local-helper.ts';
import { folderWith } from './command-line.ts';
import { temporaryFolder } from './helper.ts';
import { SMALL_LOG } from './small-log.ts';

interface Options {
  /** Written into a new folder. If `app.log` is one of them, it is opened. */
  files?: Record<string, string | Uint8Array>;
  settings?: Partial<Settings>;
  /** To start again on what an earlier workspace stored. */
  storeFolder?: string;
  hasWindow?: boolean;
  verbs?: typeof VERBS;
  now?: () => number;
}

/** A workspace and its dispatcher, on a real helper in this process, until the test ends. */
export async function openTestWorkspace(options: Options = {}) {
  const { files = { 'app.log': SMALL_LOG }, storeFolder = temporaryFolder(), hasWindow = false } = options;
  const folder = folderWith(files);
  const link = await createLocalLink(startLocalHelper());
  const store = openFolderStore(storeFolder);
  const settings = await openSettings(store);
  await settings.update(options.settings ?? {});
  const workspace = await openWorkspace({
    link,
    store,
    settings,
    hasWindow,
    loadMasker,
    defaultZone: 'UTC',
    openLog: (logFiles, openOptions) => openLog(logFiles, openOptions, nodePlatform),
    bytes: nodePlatform,
  });
  onTestFinished(async () => {
    await Promise.all([workspace.logs.close(), workspace.baseline.close()]);
    await link.close();
  });
  const path = (name: string) => join(folder, name);
  const open = (file: string) => workspace.session.openLog({ sources: [{ kind: 'path', path: file }] });
  if ('app.log' in files) await open(path('app.log'));
  const dispatcher = createDispatcher(workspace, options.verbs ?? VERBS, options.now);

  /** Calls a verb as a model whose user allows everything. Gives the result, or throws the refusal. */
  async function call(verb: string, input: unknown = {}) {
    const outcome = await dispatcher.dispatch({ verb, input }, { kind: 'hosted', ask: async () => true });
    if (!outcome.ok) throw new Error(outcome.error);
    return JSON.parse(JSON.stringify(outcome.result));
  }
  return { workspace, dispatcher, call, folder, path, open, storeFolder };
}
