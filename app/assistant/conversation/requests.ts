// Calls that wait for this window: judged, perhaps put to the user, run, and answered once.
import type { ToolResult } from '../../../protocol/tools.ts';
import type { CallResult } from '../transcript/entry.ts';
import { findCall, openCall, recordVerdict, updateCall } from './calls.ts';
import type { Body, Held, Prompt, Ran, Request, Ruling, State, Verdict } from './state.ts';
import type { Transition } from './transition.ts';

/** Allow does nothing for this long, so that a key or a click meant for something else cannot approve. */
export const WAKE_MS = 500;

const DENIED = 'The user denied this call. Do not retry it or work around it: ask them in your reply.';

const find = ({ state }: Transition, requestId: string): Request | undefined =>
  state.requests.find(({ held }) => held.requestId === requestId);

function update(t: Transition, request: Request, change: Partial<Request>): void {
  t.state.requests = t.state.requests.map((each) => (each === request ? { ...request, ...change } : each));
}

type Asking = Request & { prompt: Prompt };

/** The requests that wait for the user, oldest first. */
export function asking({ requests, attached }: State): Asking[] {
  return attached ? requests.filter((request): request is Asking => request.phase === 'asking') : [];
}

const findPrompt = ({ state }: Transition, promptId: string): Asking | undefined =>
  asking(state).find(({ prompt }) => prompt.id === promptId);

export function toolResultOf({ text, isError, image }: CallResult): ToolResult {
  const picture = image === undefined ? [] : [{ type: 'image' as const, data: image, mimeType: 'image/png' }];
  return { content: [{ type: 'text', text }, ...picture], isError };
}

export function onHeld(t: Transition, held: Held): void {
  const call = openCall(t, held, held.type === 'check' && held.subagent);
  // What is replayed may have been settled since. Those that still wait are handed over again on attaching.
  if (!t.state.attached || find(t, held.requestId)) return;
  const { requestId, toolUseId, input } = held;
  const stored = held.type === 'verb' ? call.result : undefined;
  const request: Request = { held, phase: stored ? 'sent' : 'working', prompt: null, asked: 0, grant: false };
  t.state.requests = [...t.state.requests, request];
  if (stored) {
    t.effects.push({ kind: 'answer', requestId, result: toolResultOf(stored) });
  } else if (t.state.process === 'ending' || t.state.turn?.stopping) {
    deny(t, request, { outcome: 'withdrawn', by: 'user' }, 'The user stopped the turn.');
  } else if (held.type === 'verb') {
    updateCall(t, toolUseId, { input, started: true, state: 'running' });
    t.effects.push({ kind: 'run', verb: held, turn: t.turnId, again: call.started === true });
  } else {
    // One of the user's hooks may have rewritten it.
    const unchanged = JSON.stringify(call.input) === JSON.stringify(input);
    if (!unchanged) updateCall(t, toolUseId, { input });
    const reviewed = unchanged ? call.risk : undefined;
    t.effects.push({ kind: 'judge', check: held, reviewed });
  }
}

/** An answer that was on its way when the connection dropped may never have arrived, so its request starts again. */
export function resumeRequests(t: Transition, waiting: Held[]): void {
  const waits = new Set(waiting.map(({ requestId }) => requestId));
  dropRequests(t, ({ held, phase }) => phase === 'sent' || !waits.has(held.requestId));
  for (const request of asking(t.state)) update(t, request, { prompt: { ...request.prompt, shownAt: null } });
  for (const held of waiting) onHeld(t, held);
}

export function dropRequests(t: Transition, which: (request: Request) => boolean): void {
  for (const { held } of t.state.requests.filter(which)) t.effects.push({ kind: 'abort', requestId: held.requestId });
  t.state.requests = t.state.requests.filter((request) => !which(request));
}

function deny(t: Transition, request: Request, verdict: Verdict, message: string): void {
  const { requestId, toolUseId } = request.held;
  update(t, request, { phase: 'sent', prompt: null, grant: false });
  recordVerdict(t, toolUseId, verdict);
  t.effects.push({ kind: 'decide', requestId, decision: 'deny', message });
}

/** Stop denies the call that is before the user, and withdraws the rest. */
export function denyAll(t: Transition): void {
  for (const request of t.state.requests.filter(({ phase }) => phase !== 'sent')) {
    const outcome = request.prompt?.shownAt ? 'denied' : 'withdrawn';
    if (request.held.type === 'verb' && request.phase === 'working') continue;
    deny(t, request, { outcome, by: 'user' }, 'The user stopped the turn.');
  }
}

export function onRuled(t: Transition, requestId: string, ruling: Ruling): void {
  const request = find(t, requestId);
  if (request?.phase !== 'working') return;
  const { toolUseId, type } = request.held;
  if (ruling.risk) updateCall(t, toolUseId, { risk: ruling.risk });
  if (t.state.process === 'ending' || t.state.turn?.stopping) {
    deny(t, request, { outcome: 'withdrawn', by: 'user' }, 'The user stopped the turn.');
  } else if (ruling.kind === 'deny') {
    deny(t, request, ruling.verdict, ruling.message);
  } else if (ruling.kind === 'ask') {
    const id = `${requestId} ${request.asked}`;
    const prompt = { ...ruling.ask, id, risk: ruling.risk ?? null, shownAt: null, expiresAt: null };
    update(t, request, { phase: 'asking', prompt, asked: request.asked + 1, grant: ruling.grant });
    updateCall(t, toolUseId, { state: 'waiting' });
  } else {
    if (ruling.verdict) recordVerdict(t, toolUseId, ruling.verdict);
    if (type === 'verb') return void t.effects.push({ kind: 'proceed', requestId });
    update(t, request, { phase: 'sent', grant: ruling.grant === true });
    t.effects.push({ kind: 'decide', requestId, decision: 'pass' });
  }
}

export function onShown(t: Transition, promptId: string): void {
  const request = findPrompt(t, promptId);
  if (request?.prompt.shownAt !== null) return;
  update(t, request, { prompt: { ...request.prompt, shownAt: t.now } });
  t.effects.push({ kind: 'showing', requestId: request.held.requestId, promptId });
}

export function onCountdown(t: Transition, promptId: string, expiresAt: number): void {
  const request = findPrompt(t, promptId);
  if (request) update(t, request, { prompt: { ...request.prompt, expiresAt } });
}

export function onAllow(t: Transition, promptId: string): void {
  const request = findPrompt(t, promptId);
  if (!request || request.prompt.shownAt === null || t.now < request.prompt.shownAt + WAKE_MS) return;
  if (request.prompt.input === undefined) {
    return onDeny(t, promptId, 'Its input could not be shown to the user, so it could not be approved.');
  }
  update(t, request, { phase: 'sent', prompt: null });
  t.effects.push({ kind: 'decide', requestId: request.held.requestId, decision: 'allow' });
}

export function onDeny(t: Transition, promptId: string, reason?: string): void {
  const request = findPrompt(t, promptId);
  if (!request) return;
  const verdict: Verdict = reason ? { outcome: 'refused', by: 'inquest', reason } : { outcome: 'denied', by: 'user' };
  deny(t, request, verdict, reason ?? DENIED);
}

/** A verb that asked while it ran is not settled by the approval: it goes on. */
export function onAccepted(t: Transition, requestId: string): void {
  const request = find(t, requestId);
  if (request?.held.type !== 'verb' || request.phase !== 'sent') return;
  update(t, request, { phase: 'working' });
  recordVerdict(t, request.held.toolUseId, { outcome: 'approved', by: 'user' });
  t.effects.push({ kind: 'proceed', requestId });
}

export function onRan(t: Transition, requestId: string, ran: Ran): void {
  const request = find(t, requestId);
  if (request?.phase !== 'working' || !ran.result) return;
  update(t, request, { phase: 'sent' });
  updateCall(t, request.held.toolUseId, ran);
  t.effects.push({ kind: 'answer', requestId, result: toolResultOf(ran.result) });
}

export function onSettled(t: Transition, { requestId, toolUseId, outcome }: Body<'settled'>): void {
  const request = find(t, requestId);
  const call = findCall(t, toolUseId);
  dropRequests(t, (each) => each === request);
  if (!call || outcome === 'answered') return;
  if (outcome === 'allowed' || outcome === 'passed') {
    if (outcome === 'allowed') recordVerdict(t, toolUseId, { outcome: 'approved', by: 'user' });
    if (request?.grant && request.phase === 'sent' && call.verb !== null) {
      t.effects.push({ kind: 'grant', call: { verb: call.verb, input: request.held.input, turn: t.turnId } });
    }
    return;
  }
  // A result that came too late was never handed over.
  if (call.result) updateCall(t, toolUseId, { result: undefined });
  if (outcome === 'expired') recordVerdict(t, toolUseId, { outcome: 'unanswered', by: 'deadline' });
  else if (outcome === 'denied') recordVerdict(t, toolUseId, { outcome: 'refused', by: 'inquest' });
  else if (call.state === 'waiting' || !call.started)
    recordVerdict(t, toolUseId, { outcome: 'withdrawn', by: 'inquest' });
}
