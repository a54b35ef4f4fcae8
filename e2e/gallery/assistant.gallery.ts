import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import type { Page } from '@playwright/test';
import { join } from 'node:path';
import { INQUEST } from '../../test/support/helper.ts';
import {
  answerEnded,
  ask,
  askInSafe,
  button,
  callLine,
  chooseMode,
  composer,
  consent,
  conversation,
  expect,
  exportedTranscript,
  openSettings,
  pickFile,
  test,
} from '../assistant/fixtures.ts';
import { runCommand } from '../support/fixtures.ts';
import { picture } from './picture.ts';
import { pictureDialog, pictureMenu } from './scenes.ts';

const ANSWER = `**Refused gift cards drained the pool.** Each refusal, first at [#4292], throws before \`release()\`. See [#17] and [chart: Connection pool and checkout time].

| what | count |
|---|--:|
| refused cards | 20 |
| failed orders | 203 |

1. Release in \`finally\`
2. Alert on \`pool.in_use\`

\`\`\`js
try { await redeem(card); } finally { connection.release(); }
\`\`\``;

const call = (verb: string, input = {}) => ({ calls: [{ verb, input }] });

/** Pictures a question once its buttons have woken, and then answers it. */
async function pictureConsent(page: Page, name: string, answer: string | RegExp) {
  await expect(consent(page).getByRole('button', { name: answer })).toBeVisible();
  await expect(consent(page).getByRole('button', { disabled: true })).toHaveCount(0);
  await picture(page, name);
  await consent(page).getByRole('button', { name: answer }).click();
}

test('a first conversation', async ({ page, launch, api }) => {
  await launch({ env: { ...api.claudeEnv, ...api.relayEnv } });
  await button(page, 'Skip the tour').click();
  await picture(page, 'assistant-welcome');
  await pictureMenu(page, 'assistant-modes', /^Mode:/);
  await button(page, 'Past conversations').click();
  await page.getByText('No conversations yet').waitFor();
  await picture(page, 'assistant-history-empty');
  await runCommand(page, 'Set up AI');
  await page.getByRole('button', { name: /^Safe/ }).click();
  await page.getByText('Found Claude Code').waitFor();
  await pictureDialog(page, 'assistant-set-up');

  let release!: () => void;
  const hold = new Promise<void>((resolve) => (release = resolve));
  const script = api.script(
    call('context'),
    call('aggregate', { where: 'level>=warn', groupBy: 'pattern' }),
    call('read', { recordIndex: 4292, count: 1 }),
    call('filter', { where: 'lvl:error' }),
    call('filter', { where: 'level>=warn' }),
    {
      text: 'Checking the pool next.',
      hold,
      ...call('graph', { name: 'Connection pool and checkout time', delete: true }),
    },
    ANSWER,
  );
  await ask(page, `Why did checkouts fail? ${script}`);
  await pictureConsent(page, 'assistant-trust', 'Trust this folder');
  await expect(conversation(page)).toContainText('Checking the pool');
  await picture(page, 'assistant-working');
  release();
  await pictureConsent(page, 'assistant-approval', 'Deny');
  await answerEnded(page, 'drained the pool');
  await picture(page, 'assistant-answer');
  await callLine(page, 'read').click();
  await button(page, 'Details').click();
  await picture(page, 'assistant-call-and-details');
  await button(page, 'Details').click();
  await pictureMenu(page, 'assistant-more', 'More about the assistant');
  await runCommand(page, 'What was sent');
  await page
    .getByRole('dialog')
    .getByRole('button', { name: /^aggregate/ })
    .click();
  await pictureDialog(page, 'assistant-sent');
  await pictureDialog(page, 'assistant-about', 'About this session');
  await runCommand(page, 'Show a call’s input and result');
  await page.getByRole('option', { name: /^aggregate/ }).click();
  await pictureDialog(page, 'assistant-call');
  await pictureDialog(page, 'assistant-terminal', 'Continue in terminal');
});

test('answers that do not come', async ({ page, api, openProject, context }) => {
  await page.clock.install();
  const helper = await openProject();
  await askInSafe(page, api.script({ hold: true }));
  await expect.poll(() => api.turns().length).toBe(1);
  await page.clock.fastForward('01:05');
  await button(page, 'Keep waiting').waitFor();
  await picture(page, 'assistant-thinking');
  await button(page, 'Stop').click();
  await answerEnded(page, 'Stopped');
  await ask(page, api.script({ error: { status: 400, message: 'Your credit balance is too low' } }));
  await answerEnded(page, 'Failed');
  await page.getByText('pool exhausted').first().click();
  await page.getByRole('button', { name: /^Ask about this/ }).click();
  await page.mouse.move(0, 0);
  await ask(page, '/permissions');
  await picture(page, 'assistant-stopped-failed-refused');
  await composer(page).fill('/co');
  await page.getByRole('option', { name: '/compact' }).waitFor();
  await picture(page, 'assistant-completions');
  await composer(page).clear();

  await openSettings(page, 'Assistant');
  await page.getByRole('textbox', { name: 'Model', exact: true }).fill('haiku');
  await page.keyboard.press('Enter');
  await pictureConsent(page, 'assistant-restart', 'Later');
  await page.keyboard.press('Escape');
  const second = await context.newPage();
  await second.goto(helper.origin);
  await button(second, 'Move it here').waitFor();
  await picture(second, 'assistant-elsewhere');
  await second.close();
  await runCommand(page, 'Close the project');
  await pictureConsent(page, 'assistant-leaving', /^Stop, and/);
  await pictureConsent(page, 'assistant-summary', 'No summary');
});

test('Full and its approvals', async ({ page, api, openProject }) => {
  const hooks = { SessionStart: [{ hooks: [{ type: 'command', command: 'true' }] }] };
  const { project } = await openProject({
    'pool.conf': 'size=10\nwait=5\n',
    '.claude/settings.json': JSON.stringify({ hooks, permissions: { allow: ['Glob'] } }),
  });
  await chooseMode(page, 'Full');
  await pictureConsent(page, 'assistant-full-warning', 'Turn on Full');
  await button(page, 'Start Claude Code').click();
  await pictureConsent(page, 'assistant-full-trust', 'Trust this folder');
  await expect(page.getByRole('group', { name: 'Session' })).toContainText('API key');
  const file_path = join(project, 'pool.conf');
  const inner = api.script(call('read', { where: 'level:error' }), 'Five errors.');
  const calls = [
    { tool: 'Agent', input: { description: 'Read the errors', prompt: inner, run_in_background: false } },
    { tool: 'Bash', input: { command: 'touch notes.txt', description: 'Start a file\u200b of notes' } },
    { tool: 'Read', input: { file_path } },
    { tool: 'Edit', input: { file_path, old_string: 'size=10\nwait=5', new_string: 'size=40\nwait=5' } },
    { tool: 'Bash', input: { command: 'git reset --hard' } },
  ];
  await ask(page, api.script(...calls.map((each) => ({ calls: [each] })), 'The pool is larger now.'));
  await pictureConsent(page, 'assistant-approval-command', 'Deny');
  await page.getByRole('group', { name: 'The change' }).waitFor();
  await pictureConsent(page, 'assistant-approval-edit', 'Allow once');
  await expect(consent(page)).toContainText('Risk review');
  await pictureConsent(page, 'assistant-approval-risk', 'Deny');
  await answerEnded(page, 'larger now');
  await picture(page, 'assistant-full-transcript');
  const fetches = ['a', 'b'].map((name) => ({
    tool: 'WebFetch',
    input: { url: `${api.url}/${name}`, prompt: 'Read' },
  }));
  await ask(page, api.script({ calls: fetches }, 'Neither ran.'));
  await expect(consent(page)).toContainText('1 more waiting');
  await pictureConsent(page, 'assistant-approval-queued', 'Stop');
  await answerEnded(page, 'Stopped');
  await page.evaluate(() => {
    IDBDatabase.prototype.transaction = () => {
      throw new DOMException('The database connection is closing.', 'InvalidStateError');
    };
  });
  await button(page, 'Past conversations').click();
  await page.getByText('could not be read').waitFor();
  await picture(page, 'assistant-history-unreadable');
});

test('an external client asks', async ({ page, openProject }) => {
  const { env } = await openProject();
  await openSettings(page, 'External access');
  await page.getByRole('switch', { name: 'Let MCP clients use this window' }).click();
  await page.keyboard.press('Escape');
  const client = new Client({ name: 'codex', version: '1' });
  await client.connect(new StdioClientTransport({ command: process.execPath, args: [INQUEST, 'mcp'], env }));
  const called = client.callTool({ name: 'analyser_open', arguments: { close: 'log' } });
  await pictureConsent(page, 'assistant-approval-external', 'Deny');
  await called;
  await client.close();
});

test('no Claude Code, past conversations, and no helper', async ({ page, openProject, folder }) => {
  const helper = await openProject({}, { claude: join(folder, 'nowhere') });
  await chooseMode(page, 'Safe');
  await ask(page, 'What went wrong?');
  await page.getByText('Needs attention').waitFor();
  await picture(page, 'assistant-not-installed');
  await runCommand(page, 'Set up AI');
  await button(page, 'Check again').waitFor();
  await pictureDialog(page, 'assistant-set-up-not-installed');

  const [popOut] = await Promise.all([page.waitForEvent('popup'), runCommand(page, 'Pop the assistant out')]);
  await expect(popOut.locator('body')).toHaveCSS('opacity', '1');
  await picture(popOut, 'assistant-own-window');
  await picture(page, 'assistant-popped-out', async () => {
    if (!(await button(page, 'Bring it back').isVisible())) await button(page, 'Assistant').click();
  });
  await button(page, 'Bring it back').click();

  await button(page, 'Past conversations').click();
  await pickFile(
    page,
    'Import',
    exportedTranscript('Why did the nightly import stop halfway through the orders of Lyon?', 2),
  );
  await pickFile(page, 'Import', exportedTranscript('Long night', 300));
  await page.getByRole('searchbox').fill('answer 1');
  await pictureMenu(page, 'assistant-history', 'Actions for Long night');
  await page.getByRole('searchbox').fill('nothing like it');
  await page.getByText('No conversation matches').waitFor();
  await picture(page, 'assistant-history-no-match');
  await page.getByRole('searchbox').clear();
  await page.getByRole('button', { name: /^Long night/ }).click();
  await page.getByText('Answer 299').waitFor();
  await helper.stop();
  await page.getByText('The helper is not running').first().waitFor();
  await ask(page, 'And then?');
  await picture(page, 'assistant-helper-away', () => button(page, /^Show earlier/).scrollIntoViewIfNeeded());
});
