// Each tool call's line in the transcript.
import { BRIDGE_PREFIX } from '../../../protocol/tools.ts';
import { TOOL_PREFIX } from '../../verbs/tools.ts';
import { isDenial } from '../transcript/entry-words.ts';
import type { CallEntry } from '../transcript/entry.ts';
import type { Body, Verdict } from './state.ts';
import type { Transition } from './transition.ts';

const HIDDEN_FILE = /^<tool_use_error>File is .{0,60} denied by your permission settings/;

/** The verb behind a tool's name, which has the bridge's prefix only when Claude Code calls it. */
export function verbOf(tool: string): string | null {
  const name = tool.startsWith(BRIDGE_PREFIX) ? tool.slice(BRIDGE_PREFIX.length) : tool;
  return name.startsWith(TOOL_PREFIX) ? name.slice(TOOL_PREFIX.length) : null;
}

export function findCall({ state }: Transition, toolUseId: string): CallEntry | undefined {
  return state.calls.find((call) => call.toolUseId === toolUseId);
}

/** Whichever event names a call first gives it its line. */
export function openCall(
  t: Transition,
  { toolUseId, tool, input }: Pick<CallEntry, 'toolUseId' | 'tool' | 'input'>,
  subagent: boolean,
): CallEntry {
  const known = findCall(t, toolUseId);
  if (known) return known;
  const named = { toolUseId, tool, verb: verbOf(tool), input, subagent };
  const call: CallEntry = { ...t.place(), kind: 'call', ...named, state: 'running' };
  t.state.calls = [...t.state.calls, call];
  t.state.callCount++;
  t.state.stepAt = t.now;
  t.write(call);
  return call;
}

export function updateCall(t: Transition, toolUseId: string, change: Partial<CallEntry>): void {
  const before = findCall(t, toolUseId);
  if (!before) return;
  const after = { ...before, ...change };
  const ended = after.state === 'done' || after.state === 'failed';
  t.state.calls = t.state.calls.flatMap((call) => (call !== before ? call : ended ? [] : after));
  if (ended) t.state.stepAt = t.now;
  t.write(after);
}

/** A denial stands: what follows it is only its consequence. */
export function recordVerdict(t: Transition, toolUseId: string, verdict: Verdict): void {
  const earlier = findCall(t, toolUseId)?.decision;
  const stands = earlier && isDenial(earlier) && verdict.outcome !== 'approved';
  updateCall(t, toolUseId, { state: 'running', decision: stands ? earlier : { ...verdict, turn: t.state.turns } });
}

export function onToolResult(t: Transition, { toolUseId, isError, text, length }: Body<'toolResult'>): void {
  // Claude Code refuses a hidden file before any hook hears of the call, and says so only here.
  if (isError && HIDDEN_FILE.test(text)) onRefused(t, { toolUseId, reason: 'rule' });
  const result = findCall(t, toolUseId)?.result ?? { text, length, isError };
  updateCall(t, toolUseId, { result, state: isError ? 'failed' : 'done' });
}

const REFUSALS: Record<Body<'refused'>['reason'], Verdict> = {
  safe: { outcome: 'notInSafe', by: 'inquest' },
  question: { outcome: 'question', by: 'inquest' },
  plan: { outcome: 'refused', by: 'inquest', reason: 'Plan mode changes nothing.' },
  ownRegistration: {
    outcome: 'refused',
    by: 'inquest',
    reason: 'Your own registration of Inquest is not bound to this window.',
  },
  rule: { outcome: 'refused', by: 'claudeCode', reason: 'One of Claude Code’s permission rules denied it.' },
};

export function onRefused(t: Transition, { toolUseId, reason }: Pick<Body<'refused'>, 'toolUseId' | 'reason'>): void {
  const confined = reason === 'rule' && t.state.setup?.profile === 'safe';
  recordVerdict(t, toolUseId, REFUSALS[confined ? 'safe' : reason]);
}

/** Ends the calls that will never get a result. */
export function abandonCalls(t: Transition, which: (call: CallEntry) => boolean): void {
  for (const { toolUseId, state, result } of t.state.calls.filter(which)) {
    if (state === 'waiting') recordVerdict(t, toolUseId, { outcome: 'withdrawn', by: 'inquest' });
    updateCall(t, toolUseId, { state: result?.isError === false ? 'done' : 'failed' });
  }
}
