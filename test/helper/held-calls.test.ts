import fc from 'fast-check';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { CallGate } from '../../helper/claude/call-gate.ts';
import { translate } from '../../helper/claude/frames.ts';
import { HeldCalls } from '../../helper/claude/held-calls.ts';
import { claudeEventBody } from '../../protocol/claude-events.ts';
import type { ClaudeEventBody } from '../../protocol/claude-events.ts';

const APPROVAL_MS = 120_000;

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

function setUp() {
  const bodies: ClaudeEventBody[] = [];
  const held = new HeldCalls((body) => ({ conversation: 'c', seq: bodies.push(body), at: 0, body }));
  function hold(kind: 'review' | 'permission' | 'verb', subagent = false) {
    const cancel = new AbortController();
    const call = { requestId: crypto.randomUUID(), toolUseId: 't', tool: 'Bash', input: {} };
    const question =
      kind === 'verb' ? { type: kind, ...call } : { type: 'check' as const, stage: kind, subagent, ...call };
    void held.hold(question, subagent, cancel.signal);
    return { id: call.requestId, kind, cancel };
  }
  const outcomes = (id: string) =>
    bodies.flatMap((body) => (body.type === 'settled' && body.requestId === id ? [body.outcome] : []));
  return { held, hold, outcomes };
}

test('gives each queued request a whole countdown from when it is shown, which showing again does not extend', () => {
  const { held, hold, outcomes } = setUp();
  const [first, second] = [hold('permission'), hold('permission')];
  const shown = held.showing(first.id);
  vi.advanceTimersByTime(APPROVAL_MS - 1);
  expect(held.showing(first.id)).toEqual(shown);
  vi.advanceTimersByTime(1);
  expect([outcomes(first.id), outcomes(second.id)]).toEqual([['expired'], []]);
  expect(held.showing(second.id)).toEqual({ expiresAt: Date.now() + APPROVAL_MS });
});

test('lets a verb take its time, except while it waits for the user', () => {
  const { held, hold, outcomes } = setUp();
  const { id } = hold('verb');
  held.showing(id);
  held.decide(id, 'allow');
  vi.advanceTimersByTime(10 * APPROVAL_MS);
  expect(outcomes(id)).toEqual([]);
  held.showing(id);
  vi.advanceTimersByTime(APPROVAL_MS);
  expect([outcomes(id), held.decide(id, 'allow')]).toEqual([['expired'], false]);
});

test('in any order of events, each request ends once, and goes ahead only on its own answer', () => {
  const actions = [
    'review',
    'permission',
    'verb',
    'pass',
    'allow',
    'deny',
    'show',
    'answer',
    'cancel',
    'turn',
    'wait',
  ] as const;
  fc.assert(
    fc.property(fc.array(fc.tuple(fc.constantFrom(...actions), fc.nat(5)), { maxLength: 40, size: 'max' }), (steps) => {
      const { held, hold, outcomes } = setUp();
      const calls: ReturnType<typeof hold>[] = [];
      const accepted = new Set<string>();
      for (const [action, n] of steps) {
        const call = calls[n % calls.length];
        if (action === 'review' || action === 'permission' || action === 'verb') calls.push(hold(action, n === 0));
        else if (action === 'wait') vi.advanceTimersByTime(n * 40_000);
        else if (action === 'turn') held.withdraw('turn');
        else if (!call) continue;
        else if (action === 'show') held.showing(call.id);
        else if (action === 'cancel') call.cancel.abort();
        else if (action === 'answer' ? held.answer(call.id, { content: [] }) : held.decide(call.id, action)) {
          accepted.add(`${action} ${call.id}`);
        }
      }
      held.withdraw('all');
      expect(vi.getTimerCount()).toBe(0);
      for (const { id, kind } of calls) {
        expect(outcomes(id)).toHaveLength(1);
        expect(outcomes(id)[0] === 'allowed').toBe(kind !== 'verb' && accepted.has(`allow ${id}`));
        expect(outcomes(id)[0] === 'passed').toBe(kind === 'review' && accepted.has(`pass ${id}`));
      }
    }),
    { seed: 1, numRuns: 300 },
  );
});

test('a damaged frame is refused or gives valid events, which never carry fields that were not asked for', () => {
  const toolUse = { type: 'tool_use', id: 'a', name: 'Read', input: {} };
  const frames = [
    { type: 'assistant', message: { content: [{ type: 'text', text: 'a' }, toolUse] } },
    { type: 'user', message: { content: [{ type: 'tool_result', tool_use_id: 'a', content: [{ type: 'image' }] }] } },
    { type: 'stream_event', event: { delta: { text: 'a' } } },
    { type: 'rate_limit_event', rate_limit_info: { status: 'rejected', resetsAt: 1 } },
    { type: 'system', subtype: 'api_retry', attempt: 1, error_status: 429 },
    { type: 'system', subtype: 'hook_response', hook_event: 'Stop', outcome: 'error' },
  ];
  let translated = 0;
  fc.assert(
    fc.property(fc.constantFrom(...frames), fc.nat(12), fc.jsonValue(), (frame, nth, junk) => {
      let seen = 0;
      const damaged = JSON.parse(JSON.stringify(frame), (key, value) => (key && seen++ === nth ? junk : value));
      let events: ClaudeEventBody[] = [];
      try {
        events = translate({ ...damaged, stdout: 'PRIVATE', account: 'PRIVATE' });
      } catch {
        // The wire counts it as unknown.
      }
      translated += events.length;
      expect(JSON.stringify(claudeEventBody.array().parse(events))).not.toContain('PRIVATE');
    }),
    { seed: 1, numRuns: 1000 },
  );
  expect(translated).toBeGreaterThan(500);
});

test('a fetch from the documentation site stops only for review', async () => {
  const bodies: ClaudeEventBody[] = [];
  const options = { conversation: 'c', profile: 'full', mode: 'default', folder: null, note: '' } as const;
  const emit = (body: ClaudeEventBody) => ({ conversation: 'c', seq: bodies.push(body), at: 0, body });
  const gate = new CallGate({ ...options, tools: [], docsSite: 'Docs.invalid' }, emit);
  const review = (input: unknown) =>
    gate.answer({ subtype: 'hook_callback', callback_id: 'review', input }, new AbortController().signal);
  const call = { tool_name: 'WebFetch', tool_use_id: 't', tool_input: { url: 'https://docs.invalid/guide' } };
  const reviewed = review(call);
  await vi.advanceTimersByTimeAsync(0);
  gate.held.decide((bodies[0] as { requestId: string }).requestId, 'pass');
  expect(await reviewed).toEqual({});
  expect(await review('not a call')).toMatchObject({
    hookSpecificOutput: { permissionDecision: 'deny' },
  });
});
