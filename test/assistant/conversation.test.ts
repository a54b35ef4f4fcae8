import { describe, expect, test } from 'vitest';
import { describeActivity } from '../../app/assistant/conversation/activity.ts';
import { asking } from '../../app/assistant/conversation/requests.ts';
import { savedSchema } from '../../app/assistant/conversation/saved.ts';
import type { Setup } from '../../app/assistant/conversation/setup.ts';
import { stateFrom } from '../../app/assistant/conversation/state.ts';
import { describeCall, describeEnd } from '../../app/assistant/transcript/entry-words.ts';
import { describeHeader } from '../../app/assistant/header.ts';
import { restartOffer } from '../../app/assistant/questions.ts';
import { decisionsIn } from '../../app/assistant/transcript/records.ts';
import { settingsSchema } from '../../app/assistant/settings.ts';
import { asks, FULL, machine, OPEN_TOOL, result, SAFE, sending, SESSION } from './machine.ts';

type Machine = ReturnType<typeof machine>;
const headerOf = ({ state }: Machine) => describeHeader(state, settingsSchema.parse({ mode: 'safe' }), SAFE);
const ends = ({ entries }: Machine) => entries.filter((entry) => entry.kind === 'end');
const reload = (chat: Machine) => (chat.state = stateFrom(savedSchema.parse(JSON.parse(JSON.stringify(chat.state)))));
const CRASH = { type: 'exit', reason: 'crashed', message: 'Claude Code ended unexpectedly.' } as const;

describe('a turn', () => {
  test('queues nothing while Claude answers, and always ends with its result', () => {
    const chat = machine().answering();
    expect(chat.on(sending('second'))).toEqual([]);
    chat.hear(result({ text: 'Because.' }));
    expect(chat.entries.map(({ kind }) => kind)).toEqual(['user', 'answer', 'end']);
    expect(describeActivity(chat.state, chat.now)).toBeNull();
  });

  test('streams without touching the transcript, and hears a repeated event once', () => {
    const chat = machine().answering();
    const delta = { kind: 'heard', seq: chat.state.seq + 1, body: { type: 'delta', text: 'word ' } } as const;
    chat.on(delta);
    chat.on(delta);
    expect([chat.state.streaming, chat.entries.length]).toEqual(['word ', 1]);
  });

  test('fails, keeping the words so far, when the process dies with no result', () => {
    const chat = machine().answering();
    chat.hear({ type: 'delta', text: 'The pool' });
    chat.hear(CRASH);
    expect(chat.entries.slice(1)).toMatchObject([
      { kind: 'answer', text: 'The pool', cutOff: true },
      { kind: 'note', tone: 'error' },
      { kind: 'end', outcome: 'failed' },
    ]);
    expect(headerOf(chat).attention).toBe('it ended unexpectedly');
  });

  test('shows Stopping, and asks for one interrupt however often Stop is pressed', () => {
    const chat = machine().answering();
    expect([chat.on({ kind: 'stop' }), chat.on({ kind: 'stop' })]).toEqual([[{ kind: 'stop' }], []]);
    expect(describeActivity(chat.state, chat.now)?.text).toBe('Stopping');
    chat.hear({ type: 'exit', reason: 'stopTimeout', message: 'It was ended.' });
    expect([ends(chat)[0]?.outcome, chat.state.sessionId]).toEqual(['stopped', 'session']);
  });

  test('shows ten retries as one status line, and then the API error as an error', () => {
    const chat = machine().answering();
    for (let attempt = 1; attempt <= 10; attempt++)
      chat.hear({ type: 'retry', attempt, maxRetries: 10, delayMs: 1, status: 429 });
    expect(describeActivity(chat.state, chat.now)?.text).toBe('Rate limited; trying again (10 of 10)');
    chat.hear(result({ outcome: 'error', errorKind: 'rate_limit', status: 429, text: 'Too many requests' }));
    expect(chat.entries.slice(1)).toMatchObject([
      { tone: 'error', text: expect.stringMatching(/rate limit was reached.*Too many requests \(HTTP 429\)/s) },
      { outcome: 'failed' },
    ]);
  });

  test('counts unknown events and commands in Details, with no row and no alarm', () => {
    const chat = machine();
    chat.hear({ type: 'unknown', kind: 'foo_changed' });
    chat.on({ kind: 'unknownCommand', name: '/foo' });
    expect(chat.entries).toEqual([]);
    expect(headerOf(chat).attention).toBeNull();
    expect(
      headerOf(chat)
        .details.slice(-2)
        .map(({ value }) => value),
    ).toEqual(['1', '1 (/foo)']);
  });

  test('that a background task starts is shown and ended like any other', () => {
    const chat = machine();
    chat.hear({ type: 'turn', messageId: null, model: 'a-model' });
    chat.hear(result({ messageId: null, text: 'The subagent is done.' }));
    expect(chat.entries.map(({ kind }) => kind)).toEqual(['answer', 'end']);
  });

  test('is sent after a reload if it never left, and is closed if its process has gone', () => {
    const chat = machine();
    chat.on(sending());
    reload(chat);
    const attached = { kind: 'attached', session: SESSION, answering: false, waiting: [] as [] } as const;
    expect(chat.on(attached)).toMatchObject([{ kind: 'send', messageId: 'message' }]);
    chat.on({ ...attached, session: null });
    expect([ends(chat)[0]?.outcome, chat.state.process]).toEqual(['failed', 'none']);
  });
});

describe('cost', () => {
  test('of an answer is the difference of running totals, and adds up across processes', () => {
    const chat = machine(SAFE, { totalCostUsd: 1 }).answering();
    chat.now += 12_000;
    chat.hear(result({ totalCostUsd: 1.25 }));
    chat.hear(CRASH);
    chat.hear({ type: 'ready', session: SESSION });
    chat.answering().hear(result({ totalCostUsd: 0.5 }));
    expect(ends(chat).map(describeEnd)).toEqual(['12 s · $0.25', '0.0 s · $0.50']);
    expect(headerOf(chat).billing).toEqual(['API key: ANTHROPIC_API_KEY', '$0.75 spent']);
  });

  test('is counted once as a turn goes on, and stays counted when the process dies', () => {
    const chat = machine().answering();
    chat.hear({ type: 'cost', totalCostUsd: 0.25 });
    chat.hear(result({ totalCostUsd: 0.5 }));
    chat.answering().hear({ type: 'cost', totalCostUsd: 1.5 });
    chat.hear(CRASH);
    expect([ends(chat).map(({ costUsd }) => costUsd), chat.state.spentUsd]).toEqual([[0.5, 1], 1.5]);
  });

  test('is shown with the provider, when that is not Anthropic', () => {
    expect(headerOf(machine(SAFE, { provider: 'bedrock', apiKeySource: null })).billing).toEqual(['Provider: bedrock']);
  });

  test('has no dollar figure on a plan, whose limit shows as what it is', () => {
    const chat = machine(SAFE, { plan: 'max', apiKeySource: null }).answering();
    chat.hear({ type: 'rateLimit', status: 'rejected', kind: 'five_hour', resetsAtMs: null });
    chat.hear(result({ totalCostUsd: 3 }));
    expect(JSON.stringify([headerOf(chat), ends(chat).map(describeEnd)])).not.toContain('$');
    expect(headerOf(chat).rateLimit).toBe('Your plan’s five hour limit is reached.');
  });
});

describe('the current step', () => {
  test('names a file without its path, a command not at all, and its time after three seconds', () => {
    const chat = machine().answering();
    const use = (tool: string, input: Record<string, unknown>) =>
      chat.hear({ type: 'toolUse', toolUseId: tool, tool, input, parent: null });
    use('Read', { file_path: '/home/ada/shop/pool.ts' });
    expect(describeActivity(chat.state, chat.now + 2999)).toEqual({
      text: 'Reading pool.ts',
      elapsed: null,
      cue: null,
    });
    use('Bash', { command: 'cat /home/ada/x' });
    expect(describeActivity(chat.state, chat.now + 3000)).toMatchObject({ text: 'Running a command', elapsed: '3 s' });
  });

  test('gets a cue after a silent minute, again only after an event and another, and none behind an approval', () => {
    const chat = machine().answering();
    const cueAfter = (ms: number) => describeActivity(chat.state, chat.now + ms)?.cue;
    expect([cueAfter(59_999), cueAfter(60_000)]).toEqual([null, 'Nothing from Claude for 1 min 0 s.']);
    chat.on({ kind: 'keepWaiting' });
    expect(cueAfter(600_000)).toBeNull();
    chat.now += 600_000;
    chat.hear({ type: 'thinking' });
    expect([cueAfter(1000), cueAfter(60_000)]).toEqual([null, expect.any(String)]);
    chat.asked('a');
    expect(describeActivity(chat.state, chat.now + 90_000)).toEqual({
      text: 'Needs your approval',
      elapsed: null,
      cue: null,
    });
  });
});

describe('an approval', () => {
  function shown(ruling?: ReturnType<typeof asks>) {
    const chat = machine().answering();
    const promptId = chat.asked('a', ruling);
    chat.on({ kind: 'shown', promptId });
    const settle = (outcome: 'allowed' | 'denied' | 'expired' | 'withdrawn') =>
      chat.hear({ type: 'settled', requestId: 'a', toolUseId: 'a', outcome });
    return { chat, promptId, settle, words: () => describeCall(chat.calls()[0]!) };
  }

  test('wakes after half a second, and grants that one call only once the process has accepted it', () => {
    const { chat, promptId, settle, words } = shown();
    chat.now += 499;
    expect(chat.on({ kind: 'allow', promptId })).toEqual([]);
    expect(words().status).toBe('waiting for your approval');
    chat.now += 1;
    expect(chat.on({ kind: 'allow', promptId })).toEqual([{ kind: 'decide', requestId: 'a', decision: 'allow' }]);
    expect(chat.on({ kind: 'allow', promptId })).toEqual([]);
    expect(settle('allowed').at(-1)).toEqual({
      kind: 'grant',
      call: { verb: 'open', input: { log: 'a' }, turn: 'chat 1' },
    });
    expect(words()).toMatchObject({ status: 'approved by you', note: null });
    expect(decisionsIn(chat.entries)).toEqual([{ tool: 'open', decision: 'approved by you', who: 'you', turn: 1 }]);
  });

  test('that crosses its deadline on the way grants nothing, and reads as not answered', () => {
    const { chat, promptId, settle, words } = shown();
    chat.now += 500;
    chat.on({ kind: 'allow', promptId });
    expect(settle('expired').map(({ kind }) => kind)).not.toContain('grant');
    expect(words()).toMatchObject({ status: 'not answered', note: expect.any(String) });
  });

  test('is withdrawn when the process dies, and a late Allow does nothing', () => {
    const { chat, promptId, words } = shown();
    chat.hear(CRASH);
    chat.now += 500;
    expect([asking(chat.state), chat.on({ kind: 'allow', promptId }), words().status]).toEqual([[], [], 'withdrawn']);
  });

  test('whose input is missing is sent as a denial', () => {
    const { chat, promptId } = shown(asks(undefined));
    chat.now += 500;
    expect(chat.on({ kind: 'allow', promptId })).toMatchObject([{ kind: 'decide', decision: 'deny' }]);
  });

  test('queues with its own input, cannot be allowed unseen, and is denied by Stop before the turn stops', () => {
    const { chat } = shown();
    const second = chat.asked('b');
    chat.now += 500;
    expect(asking(chat.state).map(({ prompt }) => prompt.input)).toEqual([{ log: 'a' }, { log: 'b' }]);
    expect(chat.on({ kind: 'allow', promptId: second })).toEqual([]);
    expect(chat.on({ kind: 'stop' })).toMatchObject([{ decision: 'deny' }, { decision: 'deny' }, { kind: 'stop' }]);
    expect(chat.calls().map((call) => describeCall(call).status)).toEqual(['denied by you', 'withdrawn']);
  });

  test.each([
    ['safe', 'not allowed in Safe'],
    ['question', 'not shown'],
    ['plan', 'refused'],
  ] as const)('is never shown for what the helper refuses as %s', (reason, status) => {
    const chat = machine().answering();
    chat.hear({ type: 'toolUse', toolUseId: 'a', tool: 'X', input: {}, parent: null });
    chat.hear({ type: 'refused', toolUseId: 'a', tool: 'X', reason });
    expect(describeCall(chat.calls()[0]!)).toMatchObject({ status, note: expect.any(String) });
  });
});

test('a verb that is replayed after a reload gives its stored result, and does not run again', () => {
  const chat = machine().answering();
  const verb = { type: 'verb', requestId: 'a', toolUseId: 'a', tool: OPEN_TOOL, input: {} } as const;
  expect(chat.hear(verb)).toMatchObject([{ kind: 'run', again: false }]);
  const attach = () => chat.on({ kind: 'attached', session: SESSION, answering: true, waiting: [verb] });
  reload(chat);
  expect(attach()).toMatchObject([{ kind: 'run', again: true }]);
  chat.on({ kind: 'ran', requestId: 'a', ran: { result: { text: 'stored', length: 6, isError: false } } });
  reload(chat);
  expect(attach()).toMatchObject([{ kind: 'answer', result: { content: [{ text: 'stored' }] } }]);
});

describe('a change while a process runs', () => {
  const wanting = (chat: Machine, setup: Setup | null, confirmed = true) =>
    chat.on({ kind: 'wanted', setup, confirmed });

  test.each<[string, Setup, Setup, string]>([
    ['Safe to Full', SAFE, FULL, 'A new conversation begins.'],
    ['a mode that asks less', FULL, { ...FULL, mode: 'acceptEdits' }, 'A new conversation begins.'],
    ['the folder', SAFE, { ...SAFE, folder: '/shop' }, 'A new conversation begins.'],
    ['the model', SAFE, { ...SAFE, model: 'haiku' }, 'The conversation continues.'],
    ['the spend limit', FULL, { ...FULL, maxUsd: 2 }, 'The conversation continues.'],
  ])('is offered for %s, and withdrawn when put back', (_, running, wanted, says) => {
    const chat = machine(running);
    expect(wanting(chat, wanted)).toEqual([]);
    expect(restartOffer(running, chat.state.offer!.setup, false).paragraphs).toEqual([says]);
    wanting(chat, running);
    expect(chat.state.offer).toBeNull();
  });

  test.each<[string, Setup, Setup | null, boolean]>([
    ['it was switched off', SAFE, null, true],
    ['Full was switched off', FULL, SAFE, true],
    ['the mode was changed to default', { ...FULL, mode: 'auto' }, FULL, true],
    ['the mode was changed to plan', FULL, { ...FULL, mode: 'plan' }, true],
    ['it may no longer fetch from docs.example', FULL, { ...FULL, docsSite: '' }, true],
    ['its folder is no longer confirmed', SAFE, SAFE, false],
  ])('stops it at once, in the middle of an answer, when %s', (why, running, wanted, confirmed) => {
    const chat = machine(running).answering();
    chat.asked('a');
    expect(wanting(chat, wanted, confirmed)).toMatchObject([{ decision: 'deny' }, { kind: 'end' }]);
    chat.hear({ type: 'exit', reason: 'ended', message: 'Claude Code was stopped.' });
    expect(chat.notes()).toEqual([expect.stringContaining(why)]);
    expect(ends(chat)[0]?.outcome).toBe('stopped');
  });

  test('stays put off after Later, and once accepted waits for the answer', () => {
    const chat = machine().answering();
    const wanted = { ...SAFE, model: 'haiku' };
    wanting(chat, wanted);
    chat.on({ kind: 'offerAnswered', status: 'later' });
    wanting(chat, { ...wanted });
    expect(chat.state.offer?.status).toBe('later');
    expect(chat.on({ kind: 'offerAnswered', status: 'accepted' })).toEqual([]);
    expect(chat.hear(result())).toEqual([{ kind: 'end' }, { kind: 'restart', setup: wanted }]);
  });

  test('is not offered for a folder that the user chose to stay in', () => {
    const chat = machine();
    chat.on({ kind: 'keepFolder' });
    wanting(chat, { ...SAFE, folder: '/shop' });
    expect(chat.state.offer).toBeNull();
  });
});
