import { atom, computed, type ReadableAtom } from 'nanostores';
import { describeFailure } from '../../protocol/failure.ts';
import { checkKey } from '../review/anthropic.ts';
import { openStoredValue, type StoredValue } from '../store/stored-value.ts';
import type { Dispatcher } from '../verbs/dispatcher.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { createApprovals } from './calls/approvals.ts';
import type { Assistant } from './assistant.ts';
import { createChats, isBusy } from './chats.ts';
import { checkCitation } from './transcript/citations.ts';
import { completeDraft } from './sending/completion.ts';
import { type Setup, setupFrom } from './conversation/setup.ts';
import type { Attachment } from './transcript/entry.ts';
import { serveExternalAccess } from './calls/external-access.ts';
import { followChanges } from './starting/follow-changes.ts';
import { followCitation } from './transcript/follow-citation.ts';
import { summarise } from './transcript/handoff.ts';
import { createHistory } from './transcript/history.ts';
import { lastConversation, type TabStorage } from './transcript/last-conversation.ts';
import { createQuestions, fullWarning, handoffOffer, projectSwitch } from './questions.ts';
import { decisionsIn, sentIn } from './transcript/records.ts';
import { sendText } from './sending/sender.ts';
import { type AssistantSettings, type Mode, settingsSchema } from './settings.ts';
import { startProcess } from './starting/starter.ts';
import { STILL_ANSWERING } from './status.ts';
import type { Transcript } from './transcript/transcript-store.ts';
import { openTrust, type Trust } from './starting/trust.ts';
import { openVerdicts, routeToApi } from './calls/verdicts.ts';
import { createViews } from './views.ts';

/** What a script fixes with its options, where a window has what is stored and asks its user. */
export interface Script {
  settings: StoredValue<AssistantSettings>;
  /** A folder that has been granted as a project, or null for the scratch folder. */
  folder: string | null;
  trust: Trust;
  /** The verbs that need no question. */
  preapproved: string[];
  resume?: Transcript;
}

export interface AssistantOptions {
  workspace: Workspace;
  /** Gives the same one each time. It is first called when a verb is needed, so that the verbs load only then. */
  loadDispatcher(this: void): Promise<Dispatcher>;
  /** Lets each tab come back to its own conversation after a reload. */
  tabStorage?: TabStorage;
  /** Settles when the page has opened its project and log again. Replayed calls wait for it. */
  ready?: Promise<unknown>;
  script?: Script;
}

/** Starts nothing: at most it finds the process that this page had before it was reloaded. */
export async function openAssistant({
  workspace,
  loadDispatcher,
  script,
  ...options
}: AssistantOptions): Promise<Assistant> {
  const { link, store } = workspace;
  const ready = Promise.allSettled([options.ready]);
  const questions = createQuestions();
  const last = lastConversation(store, options.tabStorage);
  const notice = atom<string | null>(null);
  const attachments = atom<Attachment[]>([]);
  function report(error: unknown): undefined {
    notice.set(describeFailure(error).message);
  }
  const [stored, trust, { loadAnalyst, ...verdicts }, first] = await Promise.all([
    script?.settings ?? openStoredValue(store, 'assistant', settingsSchema),
    script?.trust ?? openTrust(store, questions),
    openVerdicts(link, store),
    script ? script.resume : last.load().catch(report),
  ]);
  const settings = stored.value;
  const wanted: ReadableAtom<Setup | null> = computed([settings, workspace.projects.current], (chosen, project) =>
    setupFrom(chosen, script ? script.folder : project?.kind === 'folder' ? project.folder : null),
  );

  const approvals = createApprovals();
  const callParts = { workspace, loadDispatcher, ready, preapproved: script?.preapproved ?? [] };
  const chats = createChats({ ...callParts, settings, approvals, loadAnalyst, restart }, first);
  const external = serveExternalAccess(callParts, approvals, (problem) => notice.set(problem));
  const { close: closeViews, ...views } = createViews({ workspace, chats, questions, settings, wanted });
  const parts = {
    workspace,
    loadDispatcher,
    chats,
    questions,
    trust,
    wanted,
    attachments,
    handOff,
    status: views.status,
  };
  const stops = [
    closeViews,
    // A refusal goes when its reason does.
    views.status.listen(({ cannotSend }, before) => {
      if (cannotSend !== before?.cannotSend && notice.get() === before?.cannotSend) notice.set(null);
    }),
    followChanges({ workspace, chats, trust, settings, wanted, ready }),
    computed(chats.state, ({ id }) => id).subscribe((id) => script ?? last.remember(id)),
  ];

  async function attempt<Value>(action: () => Value | Promise<Value>): Promise<Value | undefined> {
    notice.set(null);
    try {
      return await action();
    } catch (error) {
      return report(error);
    }
  }

  /** Start and Send take a while before the state shows it, and a second click meanwhile must do nothing. */
  let preparing: Promise<unknown> | undefined;
  async function prepare(action: () => Promise<boolean>): Promise<boolean> {
    if (preparing) return false;
    const done = await (preparing = attempt(() => ready.then(action)));
    preparing = undefined;
    return done === true;
  }

  /** The process shows as ready a moment before its start is over, and a Send in that moment must not be lost. */
  let isSending = false;
  async function send(text: string): Promise<boolean> {
    if (isSending) return false;
    isSending = true;
    if (views.status.get().phase === 'ready') await preparing;
    return prepare(() => sendText(parts, text)).finally(() => (isSending = false));
  }

  async function restart(setup: Setup): Promise<void> {
    const { keepsFolder } = chats.state.get();
    await preparing;
    await prepare(async () => {
      await chats.end('you restarted it with new settings');
      const now = (): Setup | null => (keepsFolder ? setupFrom(settings.get(), setup.folder) : wanted.get());
      const started = await startProcess(parts, now);
      if (!keepsFolder || !started) return started;
      chats.dispatch({ kind: 'keepFolder' });
      chats.dispatch({ kind: 'wanted', setup: wanted.get(), confirmed: true });
      return true;
    });
  }

  async function handOff(why: string): Promise<void> {
    const summary = summarise(chats.all());
    if (summary === '' || script) return;
    const { choice, draft } = await questions.ask(handoffOffer(why, summary));
    if (choice !== 'yes') return;
    if (chats.state.get().turns > 0) await chats.open(undefined, 'you started a new chat').catch(report);
    attachments.set([...attachments.get(), { label: 'Summary of the previous chat', text: draft }]);
  }

  async function setMode(mode: Mode, from: 'chip' | 'settings'): Promise<void> {
    const before = settings.get().mode;
    const locked = views.locks.get().modes[mode];
    if (mode === before) return;
    if (locked) throw new Error(locked);
    const betweenProfiles = [before, mode].every((each) => each === 'safe' || each === 'full');
    if (from === 'chip' && !betweenProfiles && views.status.get().phase === 'answering')
      throw new Error(STILL_ANSWERING);
    if (mode === 'full' && (await questions.ask(fullWarning())).choice !== 'yes') return;
    await stored.update({ mode });
  }

  async function beforeProjectSwitch(): Promise<boolean> {
    const { session, attached } = chats.state.get();
    if (!session || !attached) return true;
    const { choice } = await questions.ask(projectSwitch(session.folder));
    if (choice === 'keep') chats.dispatch({ kind: 'keepFolder' });
    if (choice !== 'stop') return choice === 'keep';
    await chats.end('you changed the project');
    void handOff('The new project gets a new chat.');
    await chats.open(undefined, 'you changed the project');
    return true;
  }

  async function terminalCommand(): Promise<string> {
    const { sessionId, setup } = chats.state.get();
    if (sessionId === null || !setup || !views.status.get().resumable)
      throw new Error('There is nothing to continue yet.');
    const command = await link.request('claude.terminalCommand', { sessionId, folder: setup.folder });
    if (isBusy(chats.state.get())) await chats.end('you went on in a terminal');
    return command;
  }

  return {
    ...views,
    ...verdicts,
    settings,
    notice,
    attachments,
    entries: chats.shown,
    confirmedFolders: trust.folders,
    approval: approvals.approval,
    allow: approvals.allow,
    deny: approvals.deny,
    history: createHistory(store, link, chats),
    showEarlier: chats.showEarlier,
    dismissNotice: () => notice.set(null),
    setMode: (mode, from) => attempt(() => setMode(mode, from)),
    configure: (change) => attempt(() => stored.update(checked(settings.get(), change))),
    revoke: (folder) => attempt(() => trust.revoke(folder)),
    checkKey: () => checkKey(routeToApi(link, 'assistant')),
    attach: (added) => attachments.set([...attachments.get().filter(({ text }) => text !== added.text), added]),
    detach: (removed) => attachments.set(attachments.get().filter((each) => each !== removed)),
    send,
    complete: async (draft) => {
      const { session, setup: running } = chats.state.get();
      const setup = session ? running : wanted.get();
      return setup ? completeDraft(draft, session, setup.folder, workspace.files).catch(() => []) : [];
    },
    async start() {
      await prepare(async () => {
        const { start, phase, cannotSend } = views.status.get();
        if (start === null && phase === 'idle' && cannotSend !== null) throw new Error(cannotSend);
        return start !== null && startProcess(parts, () => wanted.get());
      });
    },
    stop: () => chats.dispatch({ kind: 'stop' }),
    keepWaiting: () => chats.dispatch({ kind: 'keepWaiting' }),
    newChat: () => attempt(() => chats.open(undefined, 'you started a new chat')),
    open: (id) => attempt(() => chats.open(id, 'you opened another conversation')),
    takeOver: () =>
      attempt(async () => {
        if (!(await chats.claim(true)))
          throw new Error('It cannot be moved to this window. Close it where it is open, then try again.');
      }),
    askRestart: () => chats.dispatch({ kind: 'offerAnswered', status: 'asking' }),
    terminalCommand: () => attempt(terminalCommand),
    beforeProjectSwitch: async () => (await attempt(beforeProjectSwitch)) === true,
    answer(question, choice, draft) {
      if (question.topic !== 'restart') questions.answer(question, choice, draft);
      else chats.dispatch({ kind: 'offerAnswered', status: choice === 'restart' ? 'accepted' : 'later' });
    },
    cite: (written, entryId = Infinity) => checkCitation(written, chats.all(), entryId),
    follow: (citation) => attempt(async () => followCitation(citation, workspace, await loadDispatcher())),
    undo: ({ change }) => attempt(() => change && workspace.changes.undo(change)),
    showAgain: ({ change }) => attempt(() => change && workspace.changes.redo(change)),
    sent() {
      const to = chats.state.get().engine === 'external' ? 'An external client' : 'Claude';
      const live = external.entries();
      const isLive = to !== 'Claude' && chats.all()[0]?.at === live[0]?.at;
      return [...(isLive ? [] : sentIn(chats.all(), to)), ...sentIn(live, 'An external client')].sort(
        (a, b) => a.at - b.at,
      );
    },
    decisions: () => decisionsIn(chats.all()),
    async close() {
      for (const stop of stops) stop();
      await Promise.all([chats.close(), external.close()]);
    },
  };
}

/** A value that would be read back as the default is refused, so that a typing slip changes nothing. */
function checked(settings: AssistantSettings, change: Partial<AssistantSettings>): Partial<AssistantSettings> {
  const next = settingsSchema.parse({ ...settings, ...change, mode: settings.mode });
  for (const [key, value] of Object.entries(change)) {
    if (next[key as keyof AssistantSettings] !== (typeof value === 'string' ? value.trim() : value)) {
      throw new Error(`“${value}” is not a value that this setting takes, so it was left as it was.`);
    }
  }
  return next;
}
