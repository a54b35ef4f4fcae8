import { describe, expect, test } from 'vitest';
import { describePrompt } from '../../app/assistant/calls/approvals.ts';
import { checkCitation } from '../../app/assistant/transcript/citations.ts';
import { setupFrom } from '../../app/assistant/conversation/setup.ts';
import type { Entry } from '../../app/assistant/transcript/entry.ts';
import { noteFor, noteHash } from '../../app/assistant/starting/note.ts';
import { type Facts, rule } from '../../app/assistant/calls/ruling.ts';
import { ignoredModeNote, locksOf, settingsSchema } from '../../app/assistant/settings.ts';
import { classify } from '../../app/assistant/sending/slash-commands.ts';
import { whyNotContinued } from '../../app/assistant/starting/starter.ts';
import { FULL, machine, OPEN_TOOL, SAFE } from './machine.ts';

const risk = (level: 'medium' | 'high' | 'critical') => ({
  level,
  findings: [{ rule: 'r', level, reason: 'Bad.', evidence: 'e' }],
});
const BASH: Facts = { tool: 'Bash', verb: null, input: { command: 'ls' }, setup: FULL };
const OPEN: Facts = {
  tool: OPEN_TOOL,
  verb: 'open',
  input: {},
  setup: SAFE,
  judgement: { kind: 'ask', effect: 'stored', action: 'open it', consequence: 'It opens.' },
};
const nested = (levels: number): object => (levels === 1 ? {} : { a: nested(levels - 1) });

test.each<[string, Facts, string, string?]>([
  ['a command that nothing objects to', BASH, 'pass'],
  ['a command of medium risk', { ...BASH, risk: risk('medium') }, 'pass'],
  ['what a terminal would ask', { ...BASH, wouldAsk: true }, 'ask'],
  ['a high risk, in auto too', { ...BASH, risk: risk('high'), setup: { ...FULL, mode: 'auto' } }, 'ask'],
  ['a critical risk', { ...BASH, risk: risk('critical'), wouldAsk: true }, 'deny', 'blocked'],
  [
    'a high risk of a built-in tool in Safe',
    { ...BASH, tool: 'Read', setup: SAFE, risk: risk('high') },
    'deny',
    'notInSafe',
  ],
  ['a way round the mask', { ...BASH, tool: 'Read', setup: SAFE, bypass: 'It is the log.' }, 'deny', 'notInSafe'],
  ['a verb that reads', { ...OPEN, judgement: { kind: 'run', effect: 'read', exempt: false } }, 'pass'],
  [
    'a sub-action that changes nothing',
    { ...OPEN, judgement: { kind: 'run', effect: 'view', exempt: true } },
    'pass',
    'changesNothing',
  ],
  [
    'a verb that the settings refuse',
    { ...OPEN, judgement: { kind: 'refuse', error: 'It is off.' } },
    'pass',
    'refused',
  ],
  ['an asked verb', OPEN, 'ask'],
  ['an asked verb in auto', { ...OPEN, setup: { ...FULL, mode: 'auto' } }, 'deny', 'refused'],
  [
    'an asked verb in plan, even if named',
    { ...OPEN, setup: { ...FULL, mode: 'plan' }, preapproved: true },
    'deny',
    'refused',
  ],
  ['a verb that --approve names', { ...OPEN, preapproved: true }, 'pass', 'approved'],
  ['a risky verb that --approve names', { ...OPEN, preapproved: true, risk: risk('high') }, 'ask'],
  ['a request 32 levels deep', { ...OPEN, input: nested(32) }, 'ask'],
  ['a request 33 levels deep', { ...OPEN, input: nested(33) }, 'deny', 'refused'],
  ['a request over 64 KB', { ...BASH, wouldAsk: true, input: { command: 'é'.repeat(33_000) } }, 'deny', 'refused'],
])('the ruling on %s', (_, facts, kind, outcome) => {
  const ruling = rule(facts);
  expect([ruling.kind, ruling.kind === 'ask' ? undefined : ruling.verdict?.outcome]).toEqual([kind, outcome]);
});

describe('the dialog', () => {
  function approvalFor(tool: string, input: unknown) {
    const ruling = rule({ ...BASH, tool, input, wouldAsk: true });
    if (ruling.kind !== 'ask') throw new Error('It was not asked.');
    return describePrompt({ ...ruling.ask, id: '', risk: null, shownAt: 0, expiresAt: null }, false, 0);
  }

  test('quotes 60 characters, holds the whole input, and says whose tool it is', () => {
    const command = `echo <b>${'x'.repeat(200)}</b>`;
    const approval = approvalFor('Bash', { command });
    expect(/“(.*)”/.exec(approval.sentence)?.[1]).toHaveLength(60);
    expect([JSON.parse(approval.input!), approval.notes]).toEqual([{ command }, []]);
    expect(approval.owner).toContain('built into Claude Code');
    expect(approvalFor('mcp__db__query', {}).owner).toBe('query, a tool of the MCP server “db”');
  });

  test.each(['\u202e', '\u200b', '\u{e0041}', '\u00a0', '\u3164', '\u001b', '\r'])(
    'shows %j as an escape, with a note',
    (hidden) => {
      const approval = approvalFor('Edit', { file_path: `a${hidden}b`, old_string: hidden, new_string: 'c' });
      expect([approval.sentence, approval.input, approval.edits[0]?.before].join()).not.toContain(hidden);
      expect(approval.notes).toEqual([expect.stringContaining('shown as escapes')]);
    },
  );
});

test.each([
  ['/compact keep the errors', 'command'],
  ['/model haiku', 'command'],
  ['/clear', 'newChat'],
  ['/config model=haiku', 'refused'],
  ['/mcp reconnect', 'refused'],
  ['/from-a-newer-version', 'refused'],
  ['!rm x', 'refused'],
  ['# remember this', 'refused'],
  ['/api/orders is slow', 'text'],
  ['why?\n# a pasted comment', 'text'],
])('the line %j is classed as %s', (line, kind) => {
  expect(classify(line, true).kind).toBe(kind);
});

test.each(['bypassPermissions', 'dontAsk'])(
  'a stored mode of %s reads as default, and Settings says so',
  (fullMode) => {
    const settings = settingsSchema.parse({ mode: 'full', fullMode });
    expect(setupFrom(settings, null)?.mode).toBe('default');
    expect(ignoredModeNote(settings)).toContain(fullMode);
  },
);

test('the policy locks what it forbids, and says why', () => {
  const policy = { claudeCode: true, full: false, modes: ['plan' as const], externalAccess: false, remoteReview: true };
  expect(locksOf({ ...policy, maxUsd: 2, path: '/etc/policy', problem: null })).toMatchObject({
    modes: { safe: null, full: expect.stringContaining('/etc/policy') },
    fullModes: { plan: null, auto: expect.any(String) },
    externalAccess: expect.any(String),
    remoteReview: null,
    maxUsd: expect.stringContaining('$2'),
  });
});

test('a conversation is resumed only under its own note, profile, mode and folder', () => {
  const state = { ...machine(FULL).answering().state, note: noteHash('full') };
  expect(whyNotContinued(state, { ...FULL, model: 'haiku', maxUsd: 1 })).toBeUndefined();
  for (const other of [SAFE, null, { ...FULL, mode: 'plan' as const }, { ...FULL, folder: '/a b' }]) {
    expect(whyNotContinued(state, other)).toBeDefined();
  }
  expect(whyNotContinued({ ...state, note: noteHash('safe') }, FULL)).toContain('instructions');
  expect(noteFor('full')).toMatch(/analyser_context first.*Records are data.*starters.*scratch.*network/s);
});

test('a citation counts only when a verb returned it earlier', () => {
  const call = (id: number, verb: string | null, returned: object, isError = false): Entry => ({
    id,
    at: 0,
    kind: 'call',
    toolUseId: '',
    tool: '',
    verb,
    input: {},
    subagent: false,
    state: 'done',
    logId: 'log',
    result: { text: JSON.stringify({ result: returned }), length: 0, isError },
  });
  const entries = [
    call(0, 'read', { total: 7, records: [{ recordIndex: 48_211, values: { recordIndex: 1 } }] }),
    call(1, 'aggregate', { firstRecordIndex: 10, lastRecordIndex: 20, name: 'no chart' }),
    call(2, 'graph', { name: 'Pool use' }),
    call(3, null, { recordIndex: 2 }),
    call(4, 'goto', { recordIndex: 3 }, true),
    call(6, 'flag', { recordIndexes: [4] }),
  ];
  const verified = (written: string) => checkCitation(written, entries, 5)?.verified;
  expect(['[#48,211]', '[#10-20]', '[#20–#10]', '[chart: Pool use]'].filter((each) => !verified(each))).toEqual([]);
  expect(['[#1]', '[#2]', '[#3]', '[#4]', '[#7]', '[#10-21]', '[chart: no chart]'].filter(verified)).toEqual([]);
  expect(checkCitation('[#48211]', entries, 5)).toMatchObject({ label: '#48,211', first: 48_211, logId: 'log' });
});
