// The conversation as a pure state machine. It reads no clock and touches nothing: the runner does what it returns.
import type { ClaudeEventBody } from '../../../protocol/claude-events.ts';
import type { Entry } from '../transcript/entry.ts';
import { onRefused, onToolResult, openCall } from './calls.ts';
import { onAttached, onEnd, onExit, onReady, onStartFailed, onStarting, onWanted, restartWhenIdle } from './process.ts';
import { onAccepted, onAllow, onCountdown, onDeny, onHeld, onRan, onRuled, onSettled, onShown } from './requests.ts';
import type { Effect, Event, State } from './state.ts';
import { Transition } from './transition.ts';
import { onCost, onDelta, onResult, onSend, onSendFailed, onStop, onText, onTurn } from './turns.ts';

export interface Step {
  state: State;
  entries: Entry[];
  effects: Effect[];
}

export function step(state: State, event: Event, now: number): Step {
  const transition = new Transition(state, now);
  apply(transition, event);
  restartWhenIdle(transition);
  return { state: transition.state, entries: transition.entries, effects: transition.effects };
}

function apply(t: Transition, event: Event): unknown {
  switch (event.kind) {
    case 'heard':
      if (event.seq !== null && event.seq <= t.state.seq) return;
      Object.assign(t.state, { seq: event.seq ?? t.state.seq, lastEventAt: t.now, patient: false, retry: null });
      return hear(t, event.body);
    case 'attached':
      return onAttached(t, event);
    case 'detached':
      return (t.state.attached = false);
    case 'starting':
      return onStarting(t, event.setup, event.note);
    case 'startFailed':
      return onStartFailed(t, event.message, event.historyGone);
    case 'send':
      return onSend(t, event);
    case 'sendFailed':
      return onSendFailed(t, event.messageId, event.message);
    case 'stop':
      return onStop(t);
    case 'end':
      return onEnd(t, event.why, event.leaving);
    case 'ruled':
      return onRuled(t, event.requestId, event.ruling);
    case 'shown':
      return onShown(t, event.promptId);
    case 'countdown':
      return onCountdown(t, event.promptId, event.expiresAt);
    case 'allow':
      return onAllow(t, event.promptId);
    case 'deny':
      return onDeny(t, event.promptId, event.reason);
    case 'accepted':
      return onAccepted(t, event.requestId);
    case 'ran':
      return onRan(t, event.requestId, event.ran);
    case 'wanted':
      return onWanted(t, event.setup, event.confirmed);
    case 'offerAnswered':
      return (t.state.offer &&= { ...t.state.offer, status: event.status });
    case 'keepFolder':
      return (t.state.keepsFolder = true);
    case 'keepWaiting':
      return (t.state.patient = true);
    case 'unknownCommand':
      return (t.state.unknownCommands = [...new Set([...t.state.unknownCommands, event.name])]);
    case 'note':
      return t.note(event.tone, event.text);
    case 'rename':
      return (t.state.title = event.title);
  }
}

function hear(t: Transition, body: ClaudeEventBody): unknown {
  switch (body.type) {
    case 'ready':
      return onReady(t, body.session);
    case 'turn':
      return onTurn(t, body);
    case 'delta':
      return onDelta(t, body.text);
    case 'thinking':
      return;
    case 'text':
      return onText(t, body);
    case 'toolUse':
      return openCall(t, body, body.parent !== null);
    case 'toolResult':
      return onToolResult(t, body);
    case 'check':
    case 'verb':
      return onHeld(t, body);
    case 'settled':
      return onSettled(t, body);
    case 'refused':
      return onRefused(t, body);
    case 'hook':
      return body.outcome === 'success'
        ? t.note('info', `${body.event} hook: ran`)
        : t.note('warning', `${body.event} hook: ${body.outcome}`);
    case 'retry':
      // The request is made again from its start, and so are its words.
      return Object.assign(t.state, { retry: body, streaming: '' });
    case 'rateLimit':
      return (t.state.rateLimit = body.status === 'allowed' ? null : body);
    case 'compacted':
      return t.note('info', 'The conversation so far was summarised to make room.');
    case 'context':
      return (t.state.context = body);
    case 'cost':
      return onCost(t, body.totalCostUsd);
    case 'result':
      return onResult(t, body);
    case 'unknown':
      return t.state.unknownEvents++;
    case 'warning':
      t.state.attention = 'a warning';
      return t.note('warning', body.message);
    case 'exit':
      return onExit(t, body);
  }
}
