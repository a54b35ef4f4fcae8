// A window without its components: the real link, IndexedDB store, workspace, dispatcher and assistant.
import 'fake-indexeddb/auto';
import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { onTestFinished } from 'vitest';
import * as z from 'zod';
import type { Approval, Question } from '../../app/assistant/assistant.ts';
import type { Entry, EntryOf } from '../../app/assistant/transcript/entry.ts';
import { describeCall } from '../../app/assistant/transcript/entry-words.ts';
import { openAssistant } from '../../app/assistant/open-assistant.ts';
import type { Mode } from '../../app/assistant/settings.ts';
import { nodePlatform } from '../../app/headless/engine/node-platform.ts';
import { openLog } from '../../app/log/open.ts';
import { openIndexedDbStore } from '../../app/store/indexed-db.ts';
import { openSettings } from '../../app/store/settings.ts';
import type { Store } from '../../app/store/store.ts';
import { createDispatcher } from '../../app/verbs/dispatcher.ts';
import { defineVerb, type Verb } from '../../app/verbs/verb.ts';
import { VERBS } from '../../app/verbs/verbs.ts';
import { openWorkspace } from '../../app/workspace/workspace.ts';
import { eventually, folderWith, helperForTest, openWindow, processesWith, type Setting } from '../helper/rig.ts';
import type { Browser } from '../helper/window.ts';
import { startMockApi, type Step } from '../support/mock-api.ts';
import { SMALL_LOG } from '../support/small-log.ts';

export const PROJECT = { '.inquest/project.json': { version: 1, logs: ['app.log'] }, 'app.log': SMALL_LOG };
export const stamp = (name: string) => ({ calls: [{ verb: 'stamp', input: { name } }] });

/** `stamp` is asked and leaves a trace of each run; `stamps` calls it in steps, as a saved analysis does. */
function stampVerbs(stamped: string[]): Verb<unknown>[] {
  return [
    defineVerb({
      name: 'stamp',
      description: 'Stores a name.',
      input: z.strictObject({ name: z.string() }),
      mostlyAsked: true,
      effect: () => 'stored',
      approval: ({ name }) => ({ action: `stamp ${name}`, consequence: 'It is stored.' }),
      run: async ({ name }) => ({ count: stamped.push(name) }),
    }),
    defineVerb({
      name: 'stamps',
      description: 'Stores several names.',
      input: z.strictObject({ names: z.array(z.string()) }),
      effect: () => 'view',
      async run({ names }, { call }) {
        for (const name of names) await call('stamp', { name });
        return {};
      },
    }),
  ];
}

/** What outlasts a page: the pairing, the database and the runs of `stamp`. */
export const newBrowser = () =>
  ({ database: randomUUID(), stamped: [] as string[] }) as Browser & { database: string; stamped: string[] };

export async function openPage(url: string, browser = newBrowser(), tab = new Map<string, string>()) {
  const window = await openWindow(url, browser, tab);
  const database = await openIndexedDbStore({ name: browser.database });
  let alive = true;
  const hooks = { beforeWrite: () => {} };
  const store: Store = {
    ...database,
    put(...args) {
      hooks.beforeWrite();
      return alive ? database.put(...args) : new Promise(() => {});
    },
  };
  const workspace = await openWorkspace({
    // Under Node the engine reads files itself.
    link: { ...window.link, address: (path) => ({ kind: 'path', path }) },
    store,
    settings: await openSettings(store),
    hasWindow: true,
    defaultZone: 'UTC',
    openLog: (files, options) => openLog(files, options, nodePlatform),
    bytes: nodePlatform,
  });
  const dispatcher = createDispatcher(workspace, [...VERBS, ...stampVerbs(browser.stamped)]);
  const ready = browser.pairing && tab.has('conversation') ? workspace.session.restore() : undefined;
  const tabStorage = { getItem: (key: string) => tab.get(key) ?? null, setItem: tab.set.bind(tab) };
  const assistant = await openAssistant({ workspace, ready, tabStorage, loadDispatcher: async () => dispatcher });
  // With the helper away there is nothing to restore.
  await ready?.catch(() => {});

  /** As when the tab is closed or crashes: from this moment nothing more is stored or sent. */
  function kill() {
    alive = false;
    window.drop();
    void Promise.allSettled([assistant.close(), window.link.close(), workspace.logs.close()]);
  }
  onTestFinished(kill);

  const all = <Kind extends Entry['kind']>(kind: Kind) =>
    assistant.entries.get().filter((entry): entry is EntryOf<Kind> => entry.kind === kind);
  async function allow({ id, wakesAt }: Approval) {
    while (Date.now() < wakesAt) await sleep(wakesAt - Date.now());
    assistant.allow(id);
  }
  const page = {
    window,
    browser,
    workspace,
    assistant,
    store,
    hooks,
    kill,
    all,
    notes: () => all('note').map(({ text }) => text),
    statuses: () => all('call').map((call) => describeCall(call).status),
    inPhase: (...phases: string[]) => eventually(() => phases.includes(assistant.status.get().phase)),
    approval: () => eventually(() => assistant.approval.get()),
    allow: async () => allow(await page.approval()),
    /** Answers each request from now on: allowed if it passes the test, else denied. */
    allowWhere(passes: (approval: Approval) => boolean) {
      assistant.approval.subscribe((approval) => {
        if (approval && passes(approval)) void allow(approval);
        else if (approval) assistant.deny(approval.id);
      });
    },
    deny: async () => assistant.deny((await page.approval()).id),
    async answer(topic: Question['topic'], choice: string, draft?: string) {
      const question = await eventually(() => assistant.question.get()?.topic === topic && assistant.question.get());
      assistant.answer(question, choice, draft);
      return question;
    },
    async send(text: string) {
      if (!(await assistant.send(text))) throw new Error(assistant.notice.get() ?? 'It was not sent.');
    },
    ended: () => eventually(() => all('end').length >= all('user').length && all('end').at(-1)),
    async ask(text: string) {
      await page.send(text);
      return page.ended();
    },
    /** Turns the mode on and, for Claude Code, trusts the folder and starts it. */
    async turnOn(mode: Mode) {
      await Promise.all([assistant.setMode(mode, 'chip'), mode === 'full' && page.answer('full', 'yes')]);
      if (mode === 'in-app') return;
      await Promise.all([assistant.start(), page.answer('trust', 'trust')]);
      if (assistant.notice.get()) throw new Error(assistant.notice.get()!);
    },
    reload() {
      kill();
      return openPage(new URL(url).origin, browser, tab);
    },
  };
  return page;
}

export type Page = Awaited<ReturnType<typeof openPage>>;

/** The built helper, the pinned `claude`, a mock API, and a page with a project open. */
export async function assisted({ folder: files, inHome, deadlines = {}, env, claude }: Setting = {}) {
  const api = await startMockApi();
  onTestFinished(() => api.close());
  const [home, folder] = [folderWith(inHome), folderWith({ ...PROJECT, ...files })];
  const environment = { ...api.claudeEnv, ...api.relayEnv, INQUEST_DEADLINES: JSON.stringify(deadlines), ...env };
  const helper = await helperForTest({ home, claude, env: environment });
  const page = await openPage(helper.url);
  await page.workspace.session.openProject(folder);
  return {
    api,
    home,
    folder,
    helper,
    page,
    assistant: page.assistant,
    stamped: page.browser.stamped,
    path: (name: string) => join(folder, name),
    sentToApi: () => api.requests.map(({ text }) => text).join('\n'),
    ask: (...steps: Step[]) => page.ask(api.script(...steps)),
    send: (...steps: Step[]) => page.send(api.script(...steps)),
  };
}

/** The test's own `claude`, known by its session's id, and not the supervisor above it. */
export const claudePid = (sessionId: string) =>
  Number.parseInt(processesWith(sessionId).find((line) => !line.includes('supervisor.js'))!);
