import { shorten } from '../../review/finding.ts';
import type { EntryOf } from '../transcript/entry.ts';
import { abandonCalls } from './calls.ts';
import { denyAll } from './requests.ts';
import type { Outgoing } from './saved.ts';
import type { Body, Event } from './state.ts';
import type { Transition } from './transition.ts';

const TITLE_CHARS = 80;

const API_ERRORS: Record<string, string> = {
  authentication_failed: 'Anthropic did not accept the sign-in. Run `claude` in a terminal and sign in again.',
  rate_limit: 'The rate limit was reached. Wait a little, then send again.',
  billing_error: 'There is a billing problem. Check your plan or credit.',
  server_error: 'Anthropic’s API is failing or overloaded. Send again in a moment.',
  model_not_found: 'That model is not available. Choose another in Settings.',
};

function begin(t: Transition, messageId: string | null, outgoing: Outgoing | null): void {
  t.effects.push({ kind: 'dropGrants', turn: t.turnId });
  t.state.turns++;
  t.state.turn = { messageId, startedAt: t.now, outgoing, answered: false, stopping: false };
  t.state.lastEventAt = t.state.stepAt = t.now;
  t.state.patient = false;
}

export function onSend(t: Transition, event: Event & { kind: 'send' }): void {
  const { messageId, text, attachments, outgoing, inApp } = event;
  if (t.state.turn || (!inApp && t.state.process !== 'running')) return;
  t.state.engine = inApp ? 'in-app' : 'hosted';
  t.state.title ||= shorten(text.replaceAll(/\s+/g, ' '), TITLE_CHARS);
  begin(t, messageId, outgoing);
  t.append({ kind: 'user', text, attachments });
  t.effects.push({ kind: 'send', messageId, outgoing });
}

export function onSendFailed(t: Transition, messageId: string, message: string): void {
  if (t.state.turn?.messageId !== messageId) return;
  t.note('error', `That was not sent. ${message}`);
  endTurn(t, 'failed');
}

export function onTurn(t: Transition, { messageId, model }: Body<'turn'>): void {
  const { turn } = t.state;
  t.state.model = model;
  if (!turn) begin(t, messageId, null);
  else if (turn.messageId === messageId) t.state.turn = { ...turn, outgoing: null };
}

export function onDelta(t: Transition, text: string): void {
  if (t.state.streaming === '') t.state.stepAt = t.now;
  t.state.streaming += text;
}

export function onText(t: Transition, { text, parent }: Body<'text'>): void {
  if (parent === null) t.state.streaming = '';
  if (text.trim() === '') return;
  if (t.state.turn && parent === null) t.state.turn = { ...t.state.turn, answered: true };
  t.append({ kind: 'answer', text, subagent: parent !== null, cutOff: false });
}

export function onStop(t: Transition): void {
  const { turn, process } = t.state;
  if (turn?.stopping || (!turn && process === 'none')) return;
  denyAll(t);
  if (turn) t.state.turn = { ...turn, stopping: true };
  t.effects.push({ kind: 'stop' });
}

export function onCost(t: Transition, totalCostUsd: number): void {
  const usd = Math.max(0, totalCostUsd - t.state.totalCostUsd);
  t.state.totalCostUsd += usd;
  t.state.spentUsd += usd;
  t.state.unshownUsd += usd;
}

export function onResult(t: Transition, result: Body<'result'>): void {
  const { messageId, outcome, text, errorKind, status, totalCostUsd } = result;
  onCost(t, totalCostUsd);
  // A background task's turn can end while the user's own message is still to be answered.
  if (t.state.turn && t.state.turn.messageId !== messageId && messageId === null) return keepStreamed(t);
  if (!t.state.turn) begin(t, messageId, null);
  keepStreamed(t);
  if (outcome === 'error') {
    const detail = status === null || text.includes(String(status)) ? text : `${text} (HTTP ${status})`;
    t.note('error', [API_ERRORS[errorKind ?? ''], detail].filter(Boolean).join('\n') || 'The answer failed.');
  } else if (outcome === 'spendLimit') {
    t.note('warning', 'Claude was stopped at this conversation’s spend limit. Raise the limit, or start a new chat.');
  } else if (outcome === 'done' && !t.state.turn?.answered) {
    onText(t, { type: 'text', text, parent: null });
  }
  endTurn(t, outcome === 'error' ? 'failed' : outcome === 'done' ? 'done' : 'stopped', t.state.unshownUsd);
}

/** Words that were being streamed stay in the transcript. */
export function keepStreamed(t: Transition): void {
  const { streaming: text } = t.state;
  t.state.streaming = '';
  if (text.trim() !== '') t.append({ kind: 'answer', text, subagent: false, cutOff: true });
}

export function endTurn(t: Transition, outcome: EntryOf<'end'>['outcome'], costUsd = t.state.unshownUsd || null): void {
  const { turn, onPlan, engine } = t.state;
  if (!turn) return;
  abandonCalls(t, (call) => !call.subagent);
  const durationMs = Math.max(0, t.now - turn.startedAt);
  t.append({ kind: 'end', outcome, durationMs, costUsd: onPlan ? null : costUsd, estimated: engine === 'in-app' });
  t.effects.push({ kind: 'dropGrants', turn: t.turnId });
  t.state.turn = null;
  t.state.unshownUsd = 0;
}
