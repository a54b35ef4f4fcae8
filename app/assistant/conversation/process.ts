// The process's life as the window knows it, and changes to the settings while it runs.
import type { ExitReason, SessionInfo } from '../../../protocol/claude-events.ts';
import { abandonCalls } from './calls.ts';
import { denyAll, dropRequests, resumeRequests } from './requests.ts';
import { differences, type Setup, takenAway } from './setup.ts';
import type { Body, Event } from './state.ts';
import type { Transition } from './transition.ts';
import { endTurn, keepStreamed } from './turns.ts';

/** The helper's message for any other exit names its own next step. */
const RESUMABLE = new Set<ExitReason>(['ended', 'crashed', 'stopTimeout', 'windowLost']);

export function onStarting(t: Transition, setup: Setup, note: string): void {
  if (t.state.process !== 'none') return;
  Object.assign(t.state, { process: 'starting', engine: 'hosted', setup, note, keepsFolder: false, attention: null });
}

export function onStartFailed(t: Transition, message: string | null, historyGone: boolean): void {
  if (t.state.session) return;
  t.state.process = 'none';
  if (historyGone) t.state.sessionId = null;
  if (message !== null) Object.assign(t.state, { lastError: message, attention: 'the start failed' });
}

export function onReady(t: Transition, session: SessionInfo): void {
  const { sessionId, model, totalCostUsd, plan } = session;
  const process = t.state.process === 'ending' ? 'ending' : 'running';
  Object.assign(t.state, { process, session, sessionId, model, totalCostUsd, onPlan: plan !== null });
}

export function onEnd(t: Transition, why: string, leaving = false): void {
  const { process, turn } = t.state;
  if (process === 'ending' || (process === 'none' && !turn)) return;
  denyAll(t);
  if (turn) t.state.turn = { ...turn, stopping: true };
  if (process !== 'none') Object.assign(t.state, { process: 'ending', offer: null });
  if (turn || !leaving)
    t.note('info', `${process === 'none' ? 'The answer' : 'Claude Code'} was stopped because ${why}.`);
  t.effects.push({ kind: 'end' });
}

export function onExit(t: Transition, { reason, message }: Pick<Body<'exit'>, 'reason' | 'message'>): void {
  const explained = reason === 'spendLimit' || (reason === 'ended' && t.state.process === 'ending');
  const failed = reason === 'crashed' || reason === 'mismatch';
  keepStreamed(t);
  const next = t.state.setup?.profile === 'full' ? 'Start it again to go on.' : 'Send again to go on.';
  if (!explained) t.note(failed ? 'error' : 'warning', RESUMABLE.has(reason) ? `${message} ${next}` : message);
  if (failed) t.state.attention = reason === 'mismatch' ? 'it did not match its set-up' : 'it ended unexpectedly';
  dropRequests(t, () => true);
  abandonCalls(t, () => true);
  endTurn(t, t.state.turn?.stopping ? 'stopped' : 'failed');
  Object.assign(t.state, { process: 'none', session: null, offer: null, retry: null });
}

export function onAttached(t: Transition, { session, answering, waiting }: Event & { kind: 'attached' }): void {
  const { process, turn, engine, calls } = t.state;
  t.state.attached = true;
  if (session) {
    t.state.session = session;
    t.state.model ??= session.model;
    // Nothing is known of a process that this state did not start, such as what the user confirmed for it.
    if (process === 'ending' || process === 'none') t.effects.push({ kind: 'end' });
    t.state.process = process === 'ending' || process === 'none' ? 'ending' : 'running';
  } else if (!answering && (process === 'running' || process === 'ending' || turn || calls.length > 0)) {
    const lost = engine === 'hosted' ? 'Claude Code ended while the helper was away' : 'The window was closed';
    return onExit(t, { reason: 'ended', message: `${lost}${turn ? ', so this answer was cut off' : ''}.` });
  } else if (process === 'starting') {
    t.state.process = 'none';
  }
  resumeRequests(t, waiting);
  if (turn?.stopping && answering) t.effects.push({ kind: 'stop' });
  else if (turn?.messageId && turn.outgoing && !turn.stopping && !answering) {
    t.effects.push({ kind: 'send', messageId: turn.messageId, outgoing: turn.outgoing });
  } else if (!answering) endTurn(t, turn?.stopping ? 'stopped' : 'failed');
}

export function onWanted(t: Transition, wanted: Setup | null, confirmed: boolean): void {
  const { process, setup: running, keepsFolder, offer } = t.state;
  if (!running || process === 'none' || process === 'ending') return;
  const why = takenAway(running, wanted) ?? (confirmed ? undefined : 'its folder is no longer confirmed');
  if (why !== undefined || !wanted) return onEnd(t, why ?? '');
  const setup = keepsFolder ? { ...wanted, folder: running.folder } : wanted;
  if (differences(running, setup).length === 0) t.state.offer = null;
  else if (!offer || differences(offer.setup, setup).length > 0) t.state.offer = { setup, status: 'asking' };
}

/** A restart that the user accepted waits for the running answer. */
export function restartWhenIdle(t: Transition): void {
  const { offer, turn, process } = t.state;
  if (offer?.status !== 'accepted' || turn || process !== 'running') return;
  onEnd(t, 'you restarted it with new settings');
  t.effects.push({ kind: 'restart', setup: offer.setup });
}
