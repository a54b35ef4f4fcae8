// From Start to a verified process: the window's code, the folder's trust, and whether the conversation can go on.
import { describeFailure } from '../../../protocol/failure.ts';
import { helperOf, type Link } from '../../link/link.ts';
import type { Dispatcher } from '../../verbs/dispatcher.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import type { Chats } from '../chats.ts';
import { continues, differences, isUnattended, type Setup } from '../conversation/setup.ts';
import type { Saved } from '../conversation/saved.ts';
import { noteFor, noteHash } from './note.ts';
import { OPEN_ELSEWHERE } from '../ownership.ts';
import { freshCodeOffer, type Questions } from '../questions.ts';
import { hiddenPaths } from '../calls/reach.ts';
import type { Trust } from './trust.ts';

export interface StarterParts {
  workspace: Workspace;
  loadDispatcher(this: void): Promise<Dispatcher>;
  chats: Chats;
  questions: Questions;
  trust: Trust;
  /** Begins a new chat, and offers it a summary of this one. */
  handOff(this: void, why: string): Promise<void>;
}

/** Why the conversation cannot go on under this set-up or, with null, with the in-app assistant. */
export function whyNotContinued(state: Saved, setup: Setup | null): string | undefined {
  const { engine, turns, sessionId, note } = state;
  if (engine === null) return undefined;
  if (engine !== (setup ? 'hosted' : 'in-app')) return 'it was held with another assistant';
  if (!setup) return undefined;
  if (!state.setup || !continues(state.setup, setup)) return 'it began with another profile, mode or folder';
  if (note !== noteHash(setup.profile)) return 'it began under another version of Inquest’s instructions';
  return turns > 0 && sessionId === null ? 'Claude Code no longer has its history' : undefined;
}

/** Makes the shown conversation one that this window owns and that can go on, beginning a new one if need be. */
export async function prepareChat(chats: Chats, setup: Setup | null): Promise<void> {
  const { turns } = chats.state.get();
  const why = whyNotContinued(chats.state.get(), setup);
  if (why !== undefined) await chats.open(undefined, 'a new chat began');
  if (!(await chats.claim())) throw new Error(OPEN_ELSEWHERE[chats.elsewhere.get() ?? 'window']);
  if (why === undefined || turns === 0) return;
  chats.dispatch({
    kind: 'note',
    tone: 'info',
    text: `This is a new chat. The last one cannot go on, because ${why}.`,
  });
}

/** Nobody should be asked to trust a folder for a program that cannot start. */
async function requireClaude(link: Link, chats: Chats): Promise<void> {
  const { problem } = await link.request('claude.status', {});
  if (!problem) return;
  chats.dispatch({ kind: 'startFailed', message: problem.message, historyGone: false });
  throw new Error(problem.message);
}

/** Gives false when the user declined or stopped it. `wanted` is read again after each question. */
export async function startProcess(parts: StarterParts, wanted: () => Setup | null): Promise<boolean> {
  const { workspace, loadDispatcher, chats, questions, trust } = parts;
  const { link } = workspace;
  const setup = wanted();
  if (!setup) return false;
  const { profile, mode, folder } = setup;

  if (profile === 'full' && !(await helperOf(link)).fresh) {
    if ((await questions.ask(freshCodeOffer())).choice !== 'yes') return false;
    await chats.release();
    await link.request('pairing.newCode', {});
    return false;
  }
  const report = await link.request('folder.inspect', { folder });
  if (!(await trust.confirm(report, profile, () => requireClaude(link, chats)))) return false;
  const dispatcher = await loadDispatcher();
  await prepareChat(chats, setup);
  const hidden = profile === 'safe' ? await hiddenPaths(workspace) : undefined;
  const now = wanted();
  if (!now || differences(setup, now).length > 0) throw new Error('The settings changed meanwhile. Start it again.');

  const { id: conversation, turns, sessionId, spentUsd, process } = chats.state.get();
  if (process !== 'none') return process === 'running';
  chats.dispatch({ kind: 'starting', setup, note: noteHash(profile) });
  try {
    await link.request('claude.start', {
      conversation,
      profile,
      mode,
      folder,
      spentUsd,
      fingerprint: report.fingerprint,
      model: setup.model || undefined,
      maxUsd: setup.maxUsd ?? undefined,
      docsSite: setup.docsSite || undefined,
      resume: (turns > 0 && sessionId) || undefined,
      note: noteFor(profile),
      tools: dispatcher.tools('hosted', { unattended: isUnattended(setup) }),
      hiddenPaths: hidden,
    });
    return chats.state.get().process === 'running';
  } catch (error) {
    const { code, message } = describeFailure(error);
    const stopped = code === 'notRunning';
    if (chats.state.get().id !== conversation) return false;
    chats.dispatch({ kind: 'startFailed', message: stopped ? null : message, historyGone: code === 'historyGone' });
    if (stopped) return false;
    if (code === 'historyGone') {
      chats.dispatch({ kind: 'note', tone: 'warning', text: message });
      void parts.handOff(
        'Claude Code no longer has this conversation’s history, so it cannot go on. It stays readable here.',
      );
    }
    throw error;
  }
}
