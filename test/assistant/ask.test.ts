import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { WAKE_MS } from '../../app/assistant/conversation/requests.ts';
import { fromJsonLines } from '../../app/assistant/transcript/transcript-file.ts';
import { bash, eventually, folderWith, hookOn } from '../helper/rig.ts';
import { inquest } from '../support/command-line.ts';
import { bareEnvironment, INQUEST, PINNED_CLAUDE } from '../support/helper.ts';
import { startMockApi } from '../support/mock-api.ts';
import { SMALL_LOG } from '../support/small-log.ts';

const OPEN = { calls: [{ verb: 'open', input: { log: 'other.log' } }] };

async function asking(files = {}) {
  const api = await startMockApi();
  onTestFinished(() => api.close());
  const [home, cwd] = [folderWith(), folderWith({ 'app.log': SMALL_LOG, 'other.log': 'one line\n', ...files })];
  const env = { ...api.claudeEnv, ...api.relayEnv, INQUEST_API_KEY: 'dummy' };
  const ask = (...args: string[]) =>
    inquest(['ask', ...(args.includes('--in-app') ? [] : ['--claude', PINNED_CLAUDE]), ...args], { home, cwd, env });
  return { api, ask, cwd, env: { ...bareEnvironment(home), ...env } };
}

test('prints the answer, denies what nobody can be asked about, and resumes as a transcript that can be imported', async () => {
  const { api, ask } = await asking();
  const first = await ask(
    api.script({ calls: [{ verb: 'read', input: { count: 10 } }] }, OPEN, 'See [#9],\u001b[2J not [#30].'),
    'app.log',
    '--json',
  );
  expect([first.status, first.json.map(({ kind }) => kind)]).toEqual([
    0,
    ['conversation', 'user', 'call', 'call', 'answer', 'end'],
  ]);
  expect(api.lastResults()[1]).toMatchObject({ isError: true, text: expect.stringContaining('--approve open') });
  expect(fromJsonLines(first.stdout).entries).toEqual(first.json.slice(1));

  const resume = ['app.log', '--resume', first.json[0].id];
  const second = await ask(
    api.script(OPEN, 'See [#9],\u001b[2J not [#30].'),
    ...resume,
    '--approve',
    'open',
    '--model',
    'claude-haiku-4-5',
  );
  expect([second.status, second.stdout]).toEqual([0, 'See [#9],\\u001b[2J not [#30].\n']);
  expect(second.stderr).toBe('inquest: No verb returned [#30], so Claude may not have seen it.\n');
  expect([api.lastResults().map(({ isError }) => isError), api.turns().at(-1)?.body.model]).toEqual([
    [false, true, false],
    'claude-haiku-4-5',
  ]);

  expect(await ask('More', ...resume, '--max-usd', '0.001')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('limit'),
  });
  expect(await ask('More', ...resume, '--in-app')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('another assistant'),
  });
});

test('works in a folder only when it is trusted, and in Full only by the fingerprint that the refusal prints', async () => {
  const settings = { hooks: hookOn('SessionStart', 'touch marker') };
  const { api, ask, cwd } = await asking({ '.claude/settings.json': settings, 'CLAUDE.md': 'Mind the pool.' });
  expect(await ask('Why?', 'app.log', '--folder', '.')).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/add --trust\n$/),
  });
  expect(await ask('--folder', '.', '--trust', 'Why?', 'app.log')).toMatchObject({ status: 0, stdout: 'OK.\n' });
  expect(api.turns()[0]?.text).toContain('Mind the pool.');

  const full = [
    api.script(bash('touch accepted'), bash('node -e 1')),
    'app.log',
    '--folder',
    '.',
    '--profile',
    'full',
    '--mode',
    'acceptEdits',
  ];
  const refused = await ask(...full, '--trust');
  expect(refused).toMatchObject({ status: 1, stderr: expect.stringContaining('SessionStart (1)') });
  expect(await ask(...full, '--trust', 'f'.repeat(64))).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('not as it was'),
  });
  expect(existsSync(join(cwd, 'marker'))).toBe(false);
  const trusted = await ask(...full, '--trust', /--trust (\w+)/.exec(refused.stderr)![1]!);
  expect([trusted.status, trusted.stderr]).toEqual([0, expect.stringContaining('Bash: refused')]);
  expect(['marker', 'accepted'].every((name) => existsSync(join(cwd, name)))).toBe(true);
});

test('fails with the cause and the next step, and asks no model about a log that is not there', async () => {
  const { api, ask } = await asking();
  expect(await ask('Why?', 'gone.log')).toMatchObject({ status: 1, stderr: expect.stringContaining('gone.log') });
  expect(await ask('Why?', 'app.log', '--claude', 'no-such-claude')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('no-such-claude'),
  });
  expect(await ask('Why?', 'app.log', '--mode', 'plan')).toMatchObject({ status: 2 });
  expect(await ask('Why?', '--profile', 'full', '--mode', 'bypassPermissions')).toMatchObject({ status: 2 });
  expect(api.requests).toEqual([]);
  const limited = await ask(api.script({ error: { status: 429, headers: { 'retry-after': '0' } } }), 'app.log');
  expect(limited).toMatchObject({ status: 1, stdout: '', stderr: expect.stringContaining('rate limit') });
});

const hasScript = process.platform === 'linux' && execFileSync('sh', ['-c', 'command -v script || true']).length > 0;

test.runIf(hasScript)('on a terminal it asks, and what was typed ahead approves nothing', async () => {
  const { api, cwd, env } = await asking();
  const command = `'${process.execPath}' '${INQUEST}' ask ${api.script(OPEN, OPEN)} app.log --in-app`;
  const terminal = spawn('script', ['-qec', command, '/dev/null'], { cwd, env });
  onTestFinished(() => void terminal.kill());
  let screen = '';
  terminal.stdout.on('data', (chunk) => (screen += chunk));
  terminal.stdin.write('y\n');
  for (const [count, typed] of ['\n', 'yes\n'].entries()) {
    await eventually(() => screen.split('Claude asks to open').length > count + 1);
    await sleep(WAKE_MS + 100);
    terminal.stdin.write(typed);
  }
  expect(await once(terminal, 'close')).toEqual([0, null]);
  expect(api.lastResults().map(({ isError }) => isError)).toEqual([true, false]);
  expect(screen).toContain('--resume');
});
