import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expectAccessible, runCommand } from '../support/fixtures.ts';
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
  modeChip,
  openSettings,
  startFull,
  test,
} from './fixtures.ts';

const CLOSE_LOG = { verb: 'open', input: { close: 'log' } };

test('Full is confirmed twice: its warning, then what the folder brings', async ({ page, api, openProject }) => {
  const hooks = { SessionStart: [{ hooks: [{ type: 'command', command: 'touch hook-ran' }] }] };
  const { project } = await openProject({
    '.claude/settings.json': JSON.stringify({ hooks, permissions: { allow: ['Glob'] } }),
  });
  for (const key of ['Enter', 'Escape']) {
    await chooseMode(page, 'Full');
    await expect(button(page, 'Cancel')).toBeFocused();
    await page.keyboard.press(key);
    await expect(consent(page)).toBeHidden();
    await expect(modeChip(page)).toContainText('Off');
  }
  await chooseMode(page, 'Full');
  await expect(button(page, 'Turn on Full')).toBeEnabled();
  await expectAccessible(page);
  await button(page, 'Turn on Full').click();
  await expect(modeChip(page)).toContainText('Full (default)');

  await ask(page, 'Hello');
  await expect(page.getByText('Full starts only from its button')).toBeVisible();
  await button(page, 'Start Claude Code').click();
  await expect(consent(page)).toContainText(/SessionStart \(1\).*Allows Glob.*Not checked/s);
  await expect(consent(page)).not.toContainText('touch');
  await expectAccessible(page);
  expect(existsSync(join(project, 'hook-ran'))).toBe(false);
  await button(page, 'Trust this folder').click();
  await expect(conversation(page)).toContainText('SessionStart');
  await expect(page.getByRole('group', { name: 'Session' })).toContainText('API key');

  const inner = api.script({ calls: [{ verb: 'read', input: { limit: 1 } }] }, 'The subagent is done.');
  await ask(
    page,
    api.script(
      { calls: [{ tool: 'Agent', input: { description: 'look', prompt: inner, run_in_background: false } }] },
      'All done.',
    ),
  );
  await answerEnded(page, 'All done.');
  await expect(conversation(page).locator('[data-subagent=true]').first()).toContainText(/Subagent.*read/);

  await button(page, 'Details').click();
  await expect(page.getByRole('group', { name: 'Details' })).toContainText(/Claude Code\d.*127\.0\.0\.1.*PATH/);
  await openSettings(page, 'Assistant');
  await page.getByRole('list', { name: 'Trusted folders' }).getByRole('button', { name: 'Revoke' }).click();
  await page.keyboard.press('Escape');
  await expect(conversation(page)).toContainText(/stopped because/);
});

test('an approval shows the whole call, and only a deliberate Allow once runs it', async ({
  page,
  api,
  openProject,
}) => {
  const { project } = await openProject({ 'pool.conf': 'size=10\nwait=5\n' });
  await startFull(page);
  const touch = (name: string) => ({
    tool: 'Bash',
    input: { command: `touch ${name}`, description: '<b>tidy</b> up\u202e' },
  });
  const file_path = join(project, 'pool.conf');
  const edit = { tool: 'Edit', input: { file_path, old_string: 'size=10\nwait=5', new_string: 'size=40\nwait=5' } };
  const risky = { tool: 'Bash', input: { command: 'git reset --hard' } };
  const steps = [touch('one'), touch('two'), touch('three'), { tool: 'Read', input: { file_path } }, edit, risky];
  await ask(page, api.script(...steps.map((call) => ({ calls: [call] }))));

  await expect(consent(page)).toContainText('Claude asks to run the command “touch one”');
  // The page's clock stands still, so that the keys come as one burst however slow the machine is.
  await page.evaluate('performance.now = ((now) => () => now)(performance.now()); undefined');
  await page.keyboard.type('and a y ');
  await page.evaluate('delete performance.now');
  await expect(consent(page)).toContainText('"description": "<b>tidy</b> up\\u202e"');
  await expect(consent(page)).toContainText(/built into Claude Code.*data, not instructions.*shown as escapes/s);
  await expect(page.getByRole('timer')).toHaveText(/Denied in \d+ s/);
  await expect(consent(page).getByRole('button')).toHaveText(['', 'Allow once', 'Stop', 'Deny']);
  await expect(button(page, 'Deny')).toBeFocused();
  await expectAccessible(page);
  await button(page, 'Allow once').focus();
  await page.keyboard.press('Enter');

  await expect(consent(page)).toContainText('touch two');
  await page.evaluate(() => {
    const asleepAtFirst = new Promise((resolve) =>
      new MutationObserver(() => {
        const dialog = document.querySelector('[role=alertdialog]');
        if (dialog?.textContent.includes('touch three')) resolve(dialog.querySelector('button:disabled')?.textContent);
      }).observe(document.body, { childList: true, subtree: true }),
    );
    Object.assign(window, { asleepAtFirst });
  });
  await page.keyboard.press('Escape');
  expect(await page.evaluate('asleepAtFirst')).toBe('Allow once');
  await button(page, 'Allow once').click();

  await expect(page.getByRole('group', { name: 'The change' }).locator('> *')).toHaveText([
    '- size=10',
    '+ size=40',
    'wait=5',
  ]);
  await expectAccessible(page);
  await button(page, 'Allow once').click();

  await expect(consent(page)).toContainText(/Risk review: high.*git reset --hard/s);
  await expectAccessible(page);
  await consent(page).getByRole('button', { name: 'Stop' }).click();
  await answerEnded(page, 'Stopped');

  expect(['one', 'two', 'three'].filter((name) => existsSync(join(project, name)))).toEqual(['three']);
  expect(readFileSync(file_path, 'utf8')).toBe('size=40\nwait=5\n');
  await expect(callLine(page, 'Bash')).toHaveText([
    /denied by you/,
    /denied by you/,
    /approved by you/,
    /denied by you|withdrawn/,
  ]);
  await expect(conversation(page)).toContainText('You denied this call');
});

test('requests queue, outlast a reload, and reach a user who is elsewhere with the panel folded', async ({
  page,
  api,
  openProject,
}) => {
  await page.addInitScript(() => {
    const signs: unknown[] = [];
    document.hasFocus = () => false;
    navigator.setAppBadge = async (count) => void signs.push(count);
    class Recorded extends EventTarget {
      static permission = 'granted';
      constructor(title: string) {
        super();
        signs.push(title);
      }
      close() {}
    }
    Object.assign(window, { signs, Notification: Recorded });
  });
  await openProject();
  await startFull(page);
  let release!: () => void;
  const hold = new Promise<void>((resolve) => (release = resolve));
  const fetches = ['a', 'b'].map((name) => ({
    tool: 'WebFetch',
    input: { url: `${api.url}/${name}`, prompt: 'Read it' },
  }));
  await ask(page, api.script({ text: 'Fetching.', hold, calls: fetches }, 'Neither ran.'));
  await expect(conversation(page)).toContainText('Fetching.');
  await button(page, 'Assistant').click();
  await expect(composer(page)).toBeHidden();
  release();

  await expect(consent(page)).toContainText('1 more waiting');
  await expect(page).toHaveTitle(/^● Needs you/);
  await expect(page.getByText('needs you', { exact: true })).toBeVisible();
  await expect.poll(() => page.evaluate('signs')).toEqual(expect.arrayContaining([2, 'Inquest needs your approval']));

  await page.reload();
  await expect(consent(page)).toContainText('1 more waiting');
  const first = await consent(page).getByRole('group').textContent();
  await button(page, 'Deny').click();
  await expect(consent(page).getByRole('group')).not.toHaveText(first!);
  await button(page, 'Close').click();
  await expect(page).not.toHaveTitle(/Needs you/);
  await expect.poll(() => page.evaluate('signs.at(-1)')).toBe(0);
});

test('a request that nobody answers is denied, and the transcript says so', async ({ page, api, openProject }) => {
  await openProject({}, { env: { INQUEST_DEADLINES: '{"approvalMs":1500}' } });
  await askInSafe(page, api.script({ calls: [CLOSE_LOG] }, 'May I close it?'));
  await answerEnded(page, 'May I close it?');
  await expect(consent(page)).toBeHidden();
  await expect(callLine(page, 'open')).toContainText('not answered');
  await expect(page.getByText('order placed').first()).toBeVisible();
});

test('the popped-out assistant drives the main window, and is asked in its own', async ({ page, api, openProject }) => {
  await openProject();
  const [popOut] = await Promise.all([page.waitForEvent('popup'), runCommand(page, 'Pop the assistant out')]);
  await expect(composer(page)).toBeHidden();
  await askInSafe(
    popOut,
    api.script({ calls: [{ verb: 'filter', input: { where: 'level:error' } }] }, { calls: [CLOSE_LOG] }, 'Left open.'),
  );
  await expect(consent(popOut)).toContainText('close');
  await expect(popOut).toHaveTitle(/Needs you/);
  await popOut.keyboard.press('Escape');
  await answerEnded(popOut, 'Left open.');
  await expect(page.getByRole('combobox', { name: 'Filter' })).toHaveValue('level:error');
  expect(await popOut.evaluate(() => document.compatMode)).toBe('CSS1Compat');
  await expect(popOut.locator('.entry-question')).toHaveCSS('border-radius', '8px');

  await composer(popOut).fill('Half a thought');
  await button(popOut, 'More about the assistant').click();
  await popOut.getByRole('menuitem', { name: 'About this session' }).click();
  await expect(popOut.getByRole('dialog')).toContainText('denied');
  await popOut.close({ runBeforeUnload: true });
  await expect(composer(page)).toHaveValue('Half a thought');
  await expect(conversation(page)).toContainText('Left open.');
});

test('a changed setting offers a restart, and a change of project offers a handoff', async ({
  page,
  api,
  openProject,
}) => {
  await openProject();
  await askInSafe(page, api.script('The pool is too small.'));
  await answerEnded(page, 'The pool is too small.');

  await openSettings(page, 'Assistant');
  await page.getByRole('textbox', { name: 'Model', exact: true }).pressSequentially('haiku');
  await page.keyboard.press('Enter');
  await expect(consent(page)).toContainText('The conversation continues.');
  await expectAccessible(page);
  await button(page, 'Later').click();
  await page.keyboard.press('Escape');
  await page.getByRole('button', { name: /restart to apply/ }).click();
  await button(page, 'Restart').click();
  await expect(page.getByRole('group', { name: 'Session' })).toContainText(/haiku.*API key/);

  await runCommand(page, 'Close the project');
  await expect(consent(page).getByRole('button')).toHaveText(['', /^Stop/, /^Keep it running/, 'Cancel']);
  await page.getByRole('button', { name: /^Stop, and/ }).click();
  const summary = page.getByRole('textbox', { name: 'Summary' });
  await expect(summary).toHaveValue(/The pool is too small/);
  await summary.fill('Edited');
  await page.keyboard.press('Enter');
  await page.keyboard.type('by hand');
  await expectAccessible(page);
  await button(page, 'Use this summary').click();

  await ask(page, api.script('Noted.'));
  await expect(consent(page)).toContainText('private, empty scratch folder');
  await button(page, 'Trust this folder').click();
  await answerEnded(page, 'Noted.');
  expect(api.turns().at(-1)!.text).toMatch(/Edited\\+nby hand/);
  expect(api.turns().at(-1)!.text).not.toContain('The pool is too small');
});
