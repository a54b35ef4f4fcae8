// The state machine between a model of the helper and a model of its runner, with every message delayed at will.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { asking } from '../../app/assistant/conversation/requests.ts';
import { savedSchema } from '../../app/assistant/conversation/saved.ts';
import { type Effect, type Event, type Held, stateFrom } from '../../app/assistant/conversation/state.ts';
import { step } from '../../app/assistant/conversation/step.ts';
import type { Entry } from '../../app/assistant/transcript/entry.ts';
import { needsSaving } from '../../app/assistant/transcript/transcript-store.ts';
import { createGrants } from '../../app/verbs/grants.ts';
import type { ClaudeEventBody } from '../../protocol/claude-events.ts';
import { asks, machine, OPEN_TOOL, result, SAFE, sending, SESSION } from './machine.ts';

function world() {
  let { now, state } = machine();
  let stored = JSON.stringify(state);
  let grants = createGrants(() => now);
  const entries: Entry[] = [];
  const seen = { allowed: [] as unknown[], ran: [] as Held[], said: [] as string[], prompts: [] as string[] };
  const events: (Event & { kind: 'heard'; seq: number })[] = [];
  const held = new Map<string, Held>();
  const helper = { running: true, messageId: null as string | null, lastSent: '', connected: true, seq: state.seq };
  const answeredOnThisConnection = new Set<string>();
  const verbs = new Map<string, () => void>();
  let toPage: Event[] = [];
  let toHelper: Effect[] = [];
  let tasks: (() => void)[] = [];
  let lastId = 0;

  function emit(body: ClaudeEventBody) {
    const event = { kind: 'heard', seq: ++helper.seq, body } as const;
    events.push(event);
    if (helper.connected) toPage.push(event);
  }
  function hold(type: Held['type'], { toolUseId, input }: Pick<Held, 'toolUseId' | 'input'>) {
    const call = { requestId: `request ${++lastId}`, toolUseId, tool: OPEN_TOOL, input };
    held.set(call.requestId, type === 'verb' ? { type, ...call } : { type, stage: 'review', subagent: false, ...call });
    emit(held.get(call.requestId)!);
  }
  function settle(requestId: string, outcome: 'allowed' | 'denied' | 'answered' | 'expired' | 'withdrawn') {
    const call = held.get(requestId);
    if (!call) return;
    const { toolUseId } = call;
    held.delete(requestId);
    emit({ type: 'settled', requestId, toolUseId, outcome });
    if (outcome === 'allowed') hold('verb', call);
    else emit({ type: 'toolResult', toolUseId, isError: outcome !== 'answered', text: '', length: 0, parent: null });
  }
  function finish(body: ClaudeEventBody) {
    for (const requestId of held.keys()) settle(requestId, 'withdrawn');
    emit(body);
    helper.messageId = null;
    if (body.type === 'exit') helper.running = false;
  }
  const endTurn = (outcome: string) => helper.messageId && finish(result({ messageId: helper.messageId, outcome }));

  function receive(effect: Effect) {
    if (effect.kind === 'send' && !helper.running)
      toPage.push({ kind: 'sendFailed', messageId: effect.messageId, message: '' });
    else if (effect.kind === 'send' && effect.messageId !== helper.lastSent) {
      helper.lastSent = helper.messageId = effect.messageId;
      emit({ type: 'turn', messageId: effect.messageId, model: '' });
    } else if (effect.kind === 'stop') endTurn('stopped');
    else if (effect.kind === 'end' && helper.running) finish({ type: 'exit', reason: 'ended', message: '' });
    else if (effect.kind === 'answer') settle(effect.requestId, 'answered');
    else if (effect.kind === 'decide') {
      const call = held.get(effect.requestId);
      if (effect.decision === 'deny') settle(effect.requestId, 'denied');
      else if (call?.type === 'check') settle(effect.requestId, 'allowed');
      if (call && effect.decision === 'allow') toPage.push({ kind: 'accepted', requestId: effect.requestId });
    }
  }

  /** As the dispatcher does: a verb runs on a grant or on the user's word, and never once it is aborted. */
  function startVerb({ verb, turn, again }: Effect & { kind: 'run' }) {
    const { requestId, input } = verb;
    const done = () => on({ kind: 'ran', requestId, ran: { result: { text: '', length: 0, isError: again } } });
    const run = () => {
      seen.ran.push(verb);
      tasks.push(() => verbs.get(requestId) === run && done());
    };
    verbs.set(requestId, run);
    tasks.push(() => {
      if (verbs.get(requestId) !== run) return;
      if (again) done();
      else if (grants.take({ verb: 'open', input, turn })) run();
      else on({ kind: 'ruled', requestId, ruling: asks(input) });
    });
  }

  function perform(effect: Effect) {
    if (effect.kind === 'judge') {
      const { requestId, input } = effect.check;
      tasks.push(() => on({ kind: 'ruled', requestId, ruling: asks(input) }));
    } else if (effect.kind === 'run') startVerb(effect);
    else if (effect.kind === 'proceed') verbs.get(effect.requestId)?.();
    else if (effect.kind === 'abort') verbs.delete(effect.requestId);
    else if (effect.kind === 'grant') grants.add(effect.call);
    else if (effect.kind === 'dropGrants') grants.endTurn(effect.turn);
    else if (helper.connected) {
      const goesOn = effect.kind === 'decide' && effect.decision === 'allow' && verbs.has(effect.requestId);
      if ((effect.kind === 'decide' || effect.kind === 'answer') && !goesOn) {
        expect(answeredOnThisConnection).not.toContain(effect.requestId);
        answeredOnThisConnection.add(effect.requestId);
      }
      toHelper.push(effect);
    }
  }

  function on(event: Event) {
    const next = step(state, event, now);
    if (next.entries.length > 0 || needsSaving(state, next.state)) stored = JSON.stringify(next.state);
    state = next.state;
    for (const entry of next.entries) entries[entry.id] = entry;
    next.effects.forEach(perform);
    const [first] = asking(state);
    if (first?.prompt.shownAt !== null) return;
    seen.prompts.push(first.prompt.id);
    on({ kind: 'shown', promptId: first.prompt.id });
  }

  function allow(promptId = '') {
    const [first] = asking(state);
    if (first?.prompt.id === promptId && now >= first.prompt.shownAt! + 500) seen.allowed.push(first.prompt.input);
    on({ kind: 'allow', promptId });
  }
  function drop() {
    [toPage, toHelper, helper.connected] = [[], [], false];
    on({ kind: 'detached' });
  }
  function call(type: Held['type'], n: number) {
    if (helper.messageId) hold(type, { toolUseId: `call ${++lastId}`, input: { log: n % 2 } });
  }
  function deliverAll(isFarEnough = () => false) {
    while (toPage.length + toHelper.length + tasks.length > 0 && !isFarEnough()) {
      moves.toPage();
      moves.toHelper();
      moves.task(0);
    }
  }

  const moves = {
    send: (): unknown => state.attached && on(sending(`message ${++lastId}`)),
    say: () =>
      helper.messageId &&
      emit({ type: 'text', text: seen.said[seen.said.push(`words ${++lastId}`) - 1]!, parent: null }),
    check: (n: number) => call('check', n),
    verbThatSkippedItsCheck: (n: number) => call('verb', n),
    toPage: (): unknown => toPage[0] && on(toPage.shift()!),
    toHelper: (): unknown => toHelper[0] && receive(toHelper.shift()!),
    task: (n: number): unknown => tasks.splice(n % (tasks.length || 1), 1)[0]?.(),
    deliverAll: () => deliverAll(),
    deliverUntilAVerbRuns() {
      const before = seen.ran.length;
      deliverAll(() => seen.ran.length > before);
    },
    wait: (n: number) => (now += n * 100),
    allow() {
      now += 500;
      allow(asking(state)[0]?.prompt.id);
    },
    lateOrEarlyAllow: (n: number) => allow(seen.prompts[n % seen.prompts.length]),
    deny: () => on({ kind: 'deny', promptId: asking(state)[0]?.prompt.id ?? '' }),
    expire: (n: number) => settle([...held.keys()][n % held.size] ?? '', 'expired'),
    stop: () => on({ kind: 'stop' }),
    result: () => endTurn('done'),
    crash: () => helper.running && finish({ type: 'exit', reason: 'crashed', message: '' }),
    settings: (n: number) => on({ kind: 'wanted', setup: n % 3 ? { ...SAFE, model: `${n}` } : null, confirmed: true }),
    restart: () => on({ kind: 'offerAnswered', status: 'accepted' }),
    start() {
      if (helper.running || state.process !== 'none' || !state.attached) return;
      on({ kind: 'starting', setup: SAFE, note: '' });
      toHelper = [];
      helper.running = true;
      emit({ type: 'ready', session: SESSION });
    },
    drop,
    reload() {
      drop();
      [state, grants, tasks] = [stateFrom(savedSchema.parse(JSON.parse(stored))), createGrants(() => now), []];
      verbs.clear();
    },
    reloadAtOnce() {
      moves.reload();
      moves.reconnect();
    },
    reconnect() {
      if (helper.connected) return;
      helper.connected = true;
      answeredOnThisConnection.clear();
      events.forEach(on);
      const session = helper.running ? SESSION : null;
      on({ kind: 'attached', session, answering: helper.messageId !== null, waiting: [...held.values()] });
    },
  };

  /** With no deadline's help: the user denies what is left, and the model ends its turn. */
  function windDown() {
    moves.reconnect();
    for (deliverAll(); asking(state).length > 0; deliverAll()) moves.deny();
    const unanswered = [...held.keys()];
    endTurn('done');
    deliverAll();
    return { state, entries, seen, unanswered };
  }
  return { moves, windDown };
}

type Move = keyof ReturnType<typeof world>['moves'];
const USUAL: Move[] = [
  'send',
  'check',
  'deliverAll',
  'deliverAll',
  'allow',
  'allow',
  'deliverUntilAVerbRuns',
  'reloadAtOnce',
  'toPage',
  'toHelper',
  'task',
  'reconnect',
  'start',
];
const move = fc.oneof(
  { weight: 3, arbitrary: fc.constantFrom(...USUAL) },
  { weight: 2, arbitrary: fc.constantFrom(...(Object.keys(world().moves) as Move[])) },
);

test('in any order of events, a call runs only once and on its own approval, and every turn and request ends', () => {
  let runs = 0;
  fc.assert(
    fc.property(fc.array(fc.tuple(move, fc.nat(9)), { maxLength: 120, size: 'max' }), (played) => {
      const { moves, windDown } = world();
      for (const [name, n] of played) moves[name](n);
      const { state, entries, seen, unanswered } = windDown();
      const ofKind = (wanted: Entry['kind']) => entries.filter(({ kind }) => kind === wanted);

      runs += seen.ran.length;
      expect(new Set(seen.ran.map(({ toolUseId }) => toolUseId)).size).toBe(seen.ran.length);
      for (const log of [0, 1]) {
        const count = (inputs: unknown[]) => inputs.filter((input) => (input as { log: number }).log === log).length;
        expect(count(seen.ran.map(({ input }) => input))).toBeLessThanOrEqual(count(seen.allowed));
      }
      expect([unanswered, state.requests, state.calls, state.turn]).toEqual([[], [], [], null]);
      expect(ofKind('end').length).toBe(ofKind('user').length);
      expect(ofKind('answer')).toMatchObject(seen.said.map((text) => ({ text })));
      expect(entries.map(({ id }) => id)).toEqual([...Array(state.entryCount).keys()]);
    }),
    { seed: 3, numRuns: Number(process.env.INQUEST_PROPERTY_RUNS ?? 1500) },
  );
  expect(runs).toBeGreaterThan(100);
});
