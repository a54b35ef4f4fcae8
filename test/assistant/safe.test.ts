import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { loadTranscript } from '../../app/assistant/transcript/transcript-store.ts';
import { eventually, folderWith, processesWith } from '../helper/rig.ts';
import { assisted, claudePid, openPage, PROJECT, stamp } from './page.ts';

const read = (file_path: string) => ({ tool: 'Read', input: { file_path } });

test('is off until chosen, asks for trust at the first Send, and then answers with the view and checked citations', async () => {
  const { api, assistant, page, folder, sentToApi } = await assisted();
  const { view } = page.workspace;
  const question = api.script(
    {
      calls: [
        { verb: 'context' },
        { verb: 'read', input: { where: 'level:error' } },
        { verb: 'filter', input: { where: 'level:error' } },
      ],
    },
    'It began at [#9], went on in [#19-29], and not at [#3].',
  );
  expect([await assistant.send(question), assistant.notice.get()]).toEqual([false, expect.stringContaining('is off')]);
  await assistant.setMode('safe', 'chip');
  const [sent, trust] = await Promise.all([assistant.send(question), page.answer('trust', 'cancel')]);
  expect(trust).toMatchObject({
    path: folder,
    paragraphs: expect.arrayContaining([expect.stringContaining('CLAUDE.md')]),
  });
  expect([sent, trust.choices.at(-1)?.label, api.requests]).toEqual([false, 'Don’t trust', []]);

  assistant.attach({ label: 'Record #9', text: 'login password=hunter2' });
  await Promise.all([page.ask(question), page.answer('trust', 'trust')]);
  expect(page.statuses()).toEqual(['done', 'done', 'done']);
  expect(
    assistant
      .sent()
      .slice(1)
      .map(({ text }) => text),
  ).toEqual(api.lastResults().map(({ text }) => text));
  expect(api.lastResults()[0]?.text).toContain('Checking the log');
  expect(sentToApi()).toMatch(/login password=\[[A-Z_]+_[0-9a-f]{10}\]/);
  expect(assistant.header.get()).toMatchObject({ profile: 'Safe', folder: { full: folder }, attention: null });
  expect(assistant.header.get().billing[0]).toBe('API key: ANTHROPIC_API_KEY');
  expect(page.all('end')[0]?.costUsd).toBeGreaterThan(0);

  const filter = page.all('call')[2]!;
  await assistant.undo(filter);
  expect(view.current.get().scope.where).toBe('');
  await assistant.showAgain(filter);
  expect(view.current.get().scope.where).toBe('level:error');
  const cited = ['[#9]', '[#19-29]', '[#3]'].map((written) => assistant.cite(written, page.all('answer')[0]!.id)!);
  expect(cited.map(({ verified }) => verified)).toEqual([true, true, false]);
  await assistant.follow(cited[0]!);
  expect(view.current.get().selected).toBe(9);
  await assistant.follow(cited[1]!);
  expect(await page.workspace.logs.require().log.count({ filter: view.shown.get().filter })).toBe(11);

  await page.ask('/usage');
  expect(page.all('answer')).toHaveLength(2);
  expect([await assistant.send('/config'), assistant.notice.get()]).toEqual([
    false,
    expect.stringContaining('terminal'),
  ]);
  expect((await assistant.complete('/co')).map(({ label }) => label)).toContain('/compact');
  expect(await assistant.complete('see @app')).toMatchObject([{ text: '@app.log ', start: 4 }]);

  expect(assistant.confirmedFolders.get()).toMatchObject([{ path: folder, profile: 'safe' }]);
  await assistant.revoke(assistant.confirmedFolders.get()[0]!);
  await page.inPhase('idle');
  expect(page.notes()).toEqual([expect.stringContaining('no longer confirmed')]);
});

test('asks about each call and each step by itself, and cannot go round the mask', async () => {
  const files = { '.env': 'KEY=in-the-env-file', 'pool.ts': 'const size = 4;' };
  const { api, assistant, page, stamped, ask, send, path, sentToApi } = await assisted({ folder: files });
  await page.turnOn('safe');
  await send(stamp('a'), stamp('a'), { calls: [{ verb: 'stamps', input: { names: ['b', 'c'] } }] });
  expect(await page.approval()).toMatchObject({ sentence: 'Claude asks to stamp a.', waiting: 0 });
  expect(await assistant.send('more')).toBe(false);
  await assistant.setMode('off', 'chip');
  expect([assistant.settings.get().mode, assistant.notice.get()]).toEqual([
    'safe',
    expect.stringContaining('still answering'),
  ]);
  for (const answer of [page.allow, page.deny, page.allow, page.deny]) await answer();
  await page.ended();
  expect([stamped, assistant.notice.get()]).toEqual([['a', 'b'], null]);
  expect(page.statuses()).toEqual(['approved by you', 'denied by you', 'denied by you']);

  const grep = { tool: 'Grep', input: { pattern: 'charge|KEY', output_mode: 'content' } };
  await ask({ calls: [read(path('app.log')), read(path('.env')), grep, read(path('pool.ts'))] });
  expect(api.lastResults().filter(({ text }) => text.includes('const size'))).toHaveLength(1);
  expect(page.statuses().slice(-4)).toEqual([...Array(3).fill('not allowed in Safe'), 'done']);
  for (const text of ['see @app.log', 'and @./.env?']) expect(await assistant.send(text)).toBe(false);
  expect(sentToApi()).not.toMatch(/in-the-env-file|timed out/);

  await send(stamp('d'), { hold: true });
  await page.approval();
  assistant.stop();
  expect(await page.ended()).toMatchObject({ outcome: 'stopped' });
  await send(stamp('e'));
  await page.approval();
  await assistant.newChat();
  expect([assistant.approval.get(), assistant.entries.get(), stamped]).toEqual([null, [], ['a', 'b']]);
});

test('a reload or a dropped connection loses and repeats nothing, and a second window only reads', async () => {
  const { api, helper, page: first, send, stamped } = await assisted();
  let release!: () => void;
  const hold = new Promise<void>((resolve) => (release = resolve));
  await first.turnOn('safe');
  await send(stamp('a'), { text: 'The pool ran ', hold, calls: [{ verb: 'read' }] }, 'dry.');
  await first.approval();

  const second = await first.reload();
  await second.approval();
  const other = await openPage(helper.origin, second.browser);
  await eventually(() => other.assistant.status.get().elsewhere);
  expect([other.assistant.approval.get(), await other.assistant.send('me too')]).toEqual([null, false]);
  await second.allow();
  await eventually(() => second.assistant.streaming.get() === 'The pool ran ');

  const third = await second.reload();
  await eventually(() => third.assistant.streaming.get() === 'The pool ran ');
  third.window.drop();
  release();
  await third.ended();
  expect(third.assistant.entries.get().map(({ kind }) => kind)).toEqual([
    'user',
    'call',
    'answer',
    'call',
    'answer',
    'end',
  ]);
  expect([stamped, third.statuses(), api.turns().length]).toEqual([['a'], ['approved by you', 'done'], 3]);

  await eventually(() => other.assistant.entries.get().length === 6);
  expect(other.assistant.entries.get()).toEqual(third.assistant.entries.get());
  await other.assistant.takeOver();
  await eventually(() => third.assistant.status.get().elsewhere);
  expect(await other.ask('Go on')).toMatchObject({ outcome: 'done', id: 8 });
});

test('restarts on new settings and goes on, holds its limit, and offers a handoff when the history has gone', async () => {
  const { api, assistant, page, home, ask, sentToApi } = await assisted();
  await page.turnOn('safe');
  await ask('The pool ran dry.');
  await assistant.configure({ model: 'claude-haiku-4-5', maxUsd: page.all('end')[0]!.costUsd! + 0.0001 });
  await page.answer('restart', 'later');
  expect(assistant.status.get().restartChip).toContain('restart');
  assistant.askRestart();
  expect((await page.answer('restart', 'restart')).paragraphs).toEqual(['The conversation continues.']);
  await page.inPhase('ready');
  await ask({ calls: [{ verb: 'context' }] }, 'Over the limit.');
  expect(api.turns()[1]).toMatchObject({
    body: { model: 'claude-haiku-4-5' },
    text: expect.stringContaining('ran dry'),
  });
  await page.inPhase('idle');
  expect(page.notes().at(-1)).toContain('spend limit');
  expect([await assistant.send('More'), assistant.notice.get()]).toEqual([false, expect.stringContaining('limit')]);

  await assistant.configure({ maxUsd: null });
  rmSync(join(home, '.claude', 'projects'), { recursive: true });
  expect(await assistant.send('More')).toBe(false);
  expect((await page.answer('handoff', 'yes', 'My own summary')).draft).toContain('The pool ran dry.');
  await eventually(() => assistant.attachments.get().length === 1);
  await page.ask('More');
  expect([page.all('user').length, sentToApi()]).toEqual([1, expect.stringContaining('My own summary')]);
  expect(await assistant.history.list()).toHaveLength(2);
});

test('asks before a project switch, works in scratch without a project, and can go on in a terminal', async () => {
  const { assistant, page, folder, ask } = await assisted();
  const switching = async (choice: string) =>
    (await Promise.all([assistant.beforeProjectSwitch(), page.answer('project', choice)]))[0];
  await page.turnOn('safe');
  await ask('First.');
  expect([await switching('cancel'), await switching('keep')]).toEqual([false, true]);
  await page.workspace.session.openProject(folderWith(PROJECT));
  expect([assistant.question.get(), assistant.header.get().folder?.full]).toEqual([null, folder]);

  expect(await switching('stop')).toBe(true);
  await page.answer('handoff', 'no');
  await page.workspace.session.closeProject();
  expect(assistant.status.get()).toMatchObject({ phase: 'idle', start: 'Start Claude Code' });
  const [, trust] = await Promise.all([ask('Second.'), page.answer('trust', 'trust')]);
  expect([trust.paragraphs.at(-1), trust.path]).toEqual([
    expect.stringContaining('scratch folder'),
    expect.stringMatching(/scratch$/),
  ]);

  expect(assistant.header.get().about.at(-1)).toContain('forks its history');
  const [, sessionId = ''] =
    /--resume (\S+) --mcp-config .*"mcp"/.exec((await assistant.terminalCommand()) ?? '') ?? [];
  expect([processesWith(sessionId), assistant.status.get().start]).toEqual([[], 'Resume Claude Code']);
});

test('after Claude Code is killed, the panel says what to do and what it cost, and the next Send resumes', async () => {
  const { api, assistant, page, ask, send } = await assisted();
  await page.turnOn('safe');
  await ask('The pool ran dry.');
  const spent = () => assistant.header.get().billing.at(-1);
  await send({ calls: [{ verb: 'context' }], usage: { output_tokens: 10_000 } }, { text: 'And then ', hold: true });
  await eventually(() => assistant.streaming.get() && spent() === '$0.21 spent');
  const { saved } = (await loadTranscript(page.store, assistant.header.get().conversationId))!;
  process.kill(claudePid(saved.sessionId!), 'SIGKILL');
  expect(await page.ended()).toMatchObject({ outcome: 'failed', costUsd: expect.closeTo(0.204) });
  expect([page.all('answer').at(-1)?.text, page.notes()]).toEqual([
    'And then ',
    [expect.stringContaining('Send again')],
  ]);
  expect(await page.ask('Go on')).toMatchObject({ outcome: 'done' });
  expect([api.turns().at(-1)?.text, spent()]).toEqual([expect.stringContaining('The pool ran dry.'), '$0.22 spent']);
});

test.each([
  ['is not there', { claude: '/no/such/claude' }, '/no/such/claude'],
  ['is signed out', { env: { ANTHROPIC_API_KEY: '' } }, 'sign'],
])('when Claude Code %s, Send says so before any question, and Details opens', async (_, setting, says) => {
  const { assistant } = await assisted(setting);
  await assistant.setMode('safe', 'chip');
  expect([await assistant.send('Why?'), assistant.notice.get()]).toEqual([false, expect.stringContaining(says)]);
  expect(assistant.header.get().attention).toBe('the start failed');
});
