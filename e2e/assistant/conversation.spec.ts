import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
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
  exportedTranscript,
  modeChip,
  pickFile,
  SECRET,
  test,
} from './fixtures.ts';

function gate() {
  let open!: () => void;
  const opened = new Promise<void>((resolve) => (open = resolve));
  return { opened, open };
}

test('a new user sets Claude up, asks, watches the view move, and finds it all after a reload', async ({
  page,
  api,
  openProject,
}) => {
  const { project } = await openProject();
  const filterBar = page.getByRole('combobox', { name: 'Filter' });
  const end = gate();
  const script = api.script(
    { calls: [{ verb: 'read', input: { where: 'level:error' } }] },
    { calls: [{ verb: 'filter', input: { where: 'level:error' } }] },
    { text: 'The **pool** ran dry at [#22], not at [#3].', hold: end.opened },
  );

  await expect(modeChip(page)).toContainText('Off');
  await expectAccessible(page);
  await button(page, 'Why did orders fail?').click();
  await expect(composer(page)).toBeFocused();
  await page.keyboard.type(` ${script}`);
  await page.keyboard.press('Enter');
  await page.getByRole('dialog', { name: 'Set up AI' }).getByRole('button', { name: /^Safe/ }).click();
  await expect(page.getByText(/Found Claude Code \d/)).toBeVisible();
  await expectAccessible(page);
  await button(page, 'Done').click();

  await button(page, 'Send').click();
  await expect(consent(page)).toContainText('CLAUDE.md as instructions');
  await expect(consent(page)).toContainText(project);
  await expect(button(page, 'Don’t trust')).toBeFocused();
  await page.keyboard.press('Enter');
  await expect(composer(page)).toHaveValue(`Why did orders fail? ${script}`);
  expect(api.turns()).toEqual([]);

  await button(page, 'Send').click();
  await button(page, 'Trust this folder').click();
  await expect(conversation(page).locator('[aria-busy] strong')).toHaveText('pool');
  await expect(page.getByText('Answering')).toBeVisible();
  await expect(filterBar).toHaveValue('level:error');
  await expect(composer(page)).toHaveValue('');
  end.open();
  await answerEnded(page, '$');
  await expect(page.getByRole('group', { name: 'Session' })).toContainText(/claude.*shop.*spent.*API key.*Context/);

  await page.reload();
  await expect(button(page, '#3 , not checked')).toBeVisible();
  await button(page, '#22').click();
  await expect(page.getByText(SECRET).first()).toBeVisible();
  await button(page, 'Undo').click();
  await expect(filterBar).toHaveValue('');
  await button(page, 'Show again').click();
  await expect(filterBar).toHaveValue('level:error');

  await expect(conversation(page)).toContainText('reads like an instruction to a model');
  await callLine(page, 'read').click();
  const shown = await page.getByRole('group', { name: 'Result' }).textContent();
  expect(JSON.parse(shown!)).toEqual(JSON.parse(api.lastResults()[0]!.text));
  await expectAccessible(page);

  await runCommand(page, 'What was sent');
  await page.getByRole('dialog').getByRole('button', { name: /^read/ }).click();
  await expect(page.getByRole('dialog')).toContainText('pool exhausted');
  await expect(page.getByRole('dialog')).not.toContainText(SECRET);
  await expectAccessible(page);
  await page.keyboard.press('Escape');
  await runCommand(page, 'About this session');
  await expect(page.getByRole('dialog')).toContainText('1 turn and 2 calls');
  await expectAccessible(page);
});

test('with no Claude Code, says where it looked and keeps the question', async ({ page, openProject, folder }) => {
  await openProject({}, { claude: join(folder, 'nowhere') });
  await chooseMode(page, 'Safe');
  await ask(page, 'What went wrong?');
  await expect(page.getByText(/--claude/).first()).toContainText('nowhere');
  await expect(page.getByRole('group', { name: 'Details' })).toContainText('Needs attention');
  await expect(composer(page)).toHaveValue('What went wrong?');
});

test('with Claude Code signed out, says how to sign in and keeps the question', async ({ page, api, openProject }) => {
  await openProject({}, { env: { ANTHROPIC_API_KEY: '' } });
  await chooseMode(page, 'Safe');
  await ask(page, 'What went wrong?');
  await expect(page.getByText(/sign(ed)? in/i).first()).toContainText('claude');
  await expect(composer(page)).toHaveValue('What went wrong?');
  expect(api.turns()).toEqual([]);
});

test('an answer survives a reload, a Stop and a killed Claude Code', async ({ page, api, openProject }) => {
  const helper = await openProject();
  const end = gate();
  await askInSafe(
    page,
    api.script(
      { calls: [{ verb: 'goto', input: { recordIndex: 21 } }] },
      { text: 'Before the reload.', hold: end.opened },
    ),
  );
  await expect(conversation(page)).toContainText('Before the reload.');
  await ask(page, 'Too early');
  await expect(page.getByText('Claude is still answering')).toBeVisible();
  await page.reload();
  await expect(button(page, 'Stop')).toBeVisible();
  await expect(composer(page)).toHaveValue('Too early');
  end.open();
  await answerEnded(page, '$');
  await expect(conversation(page).getByText('Before the reload.')).toHaveCount(1);
  await expect(callLine(page, 'goto')).toHaveCount(1);
  expect(
    api
      .turns()
      .map(({ text }) => text)
      .join(),
  ).not.toContain('Too early');

  await ask(page, api.script({ text: 'Before Stop.', hold: true }));
  await expect(conversation(page)).toContainText('Before Stop.');
  await modeChip(page).click();
  await page.getByRole('menuitemcheckbox', { name: /^Off/ }).click();
  await expect(page.getByText('Claude is still answering')).toBeVisible();
  await button(page, 'Stop').click();
  await answerEnded(page, 'Stopped');

  await ask(page, api.script({ text: 'Before the kill.', hold: true }));
  await expect(conversation(page)).toContainText('Before the kill.');
  const childOf = (pid: unknown) => Number(execFileSync('pgrep', ['-o', '-P', String(pid)]));
  const killClaude = () => process.kill(childOf(childOf(helper.process.pid)), 'SIGKILL');
  killClaude();
  await answerEnded(page, 'Failed');
  await expect(conversation(page)).toContainText(/Before the kill\..*cut off.*ended unexpectedly.*(Send|Resume)/s);
  await ask(page, api.script('Back again.'));
  await answerEnded(page, 'Back again.');
  expect(api.turns().at(-1)!.text).toContain('Before the reload.');

  await ask(page, api.script({ calls: [{ verb: 'open', input: { close: 'log' } }] }));
  await expect(button(page, 'Allow once')).toBeEnabled();
  killClaude();
  await expect(consent(page)).toBeHidden();
  await expect(callLine(page, 'open')).toContainText('withdrawn');
});

test('a silent minute offers Keep waiting, and an API error is shown as an error', async ({
  page,
  api,
  openProject,
}) => {
  await page.clock.install();
  await openProject();
  await askInSafe(page, api.script({ text: 'Hm.', hold: true }));
  await expect(conversation(page)).toContainText('Hm.');
  await page.clock.fastForward('01:05');
  await button(page, 'Keep waiting').click();
  await page.clock.fastForward('02:00');
  await expect(page.getByText(/^3 min/)).toBeVisible();
  await expect(button(page, 'Keep waiting')).toBeHidden();
  await button(page, 'Stop').click();
  await answerEnded(page, 'Stopped');

  await ask(page, api.script({ error: { status: 429, type: 'rate_limit_error', headers: { 'retry-after': '0' } } }));
  await answerEnded(page, 'Failed');
  await expect(conversation(page).locator('[data-tone=danger]')).toContainText(/rate|429/i);
  await expect(conversation(page).locator('.answer')).toHaveText(['Hm.']);
});

test('the composer breaks lines, leaves an IME alone, completes, and attaches a record', async ({
  page,
  api,
  openProject,
}) => {
  await openProject({ 'src/pool.ts': 'export {};' });
  await chooseMode(page, 'Safe');
  await composer(page).fill('日本語');
  await composer(page).dispatchEvent('keydown', { key: 'Enter', isComposing: true });
  await composer(page).dispatchEvent('keydown', { key: 'Enter', keyCode: 229 });
  await composer(page).press('Shift+Enter');
  await composer(page).pressSequentially('see @poo');
  await expect(page.getByRole('option', { name: 'src/pool.ts' })).toBeVisible();
  await expectAccessible(page);
  await page.keyboard.press('Enter');
  await expect(composer(page)).toHaveValue('日本語\nsee @src/pool.ts ');
  await expect(consent(page)).toBeHidden();

  await composer(page).fill('/comp');
  await page.getByRole('option', { name: '/compact' }).click();
  await expect(composer(page)).toHaveValue('/compact ');
  await ask(page, '/permissions');
  await expect(page.getByRole('status').filter({ hasText: '/permissions' })).toContainText('terminal');

  await page.getByText('pool exhausted').first().click();
  await page.getByRole('button', { name: /^Ask about this/ }).click();
  await expect(composer(page)).toBeFocused();
  await expect(page.getByRole('list', { name: 'Attached' })).toHaveText('Record #20');
  await ask(page, api.script('It is the first error.'));
  await button(page, 'Trust this folder').click();
  await answerEnded(page, 'It is the first error.');
  expect(api.turns().at(-1)!.text).toContain('recordIndex 20');
});

test('markup in an answer stays text, nothing in it loads, and a link shows where it leads', async ({
  page,
  api,
  openProject,
}) => {
  await openProject();
  const text = [
    '<img src=x onerror="document.title=1"> <b>bold</b> <cite>[x]</cite>',
    `![chart](${api.url}/pixel.png)`,
    '[run](javascript:alert(1)) [pair](/#code=1) [the docs](https://example.com/a)',
    '`[#21]` and <script>1</script>',
  ].join('\n\n');
  await askInSafe(page, api.script(text));
  await answerEnded(page, '<img src=x onerror="document.title=1"> <b>bold</b> <cite>[x]</cite>');
  const answer = conversation(page).locator('.answer');
  await expect(answer.locator('img, b, script, cite, button')).toHaveCount(0);
  await expect(answer.getByRole('link')).toHaveText(['Image: chart', 'the docs']);
  await expect(answer.getByRole('link').last()).toHaveAttribute('rel', 'noopener noreferrer');
  await expect(answer).toContainText('the docs (example.com)');
  expect(api.requests.map(({ path }) => path)).not.toContain('/pixel.png');
});

test('a long conversation shows its last 500 entries, and holds still while it is read', async ({
  page,
  api,
  openProject,
}) => {
  await openProject();
  const more = gate();
  const calls = Array.from({ length: 3 }, () => ({ verb: 'read', input: { limit: 1 } }));
  await button(page, 'Past conversations').click();
  await pickFile(page, 'Import', exportedTranscript('Long night', 300));
  await page.getByRole('button', { name: /^Long night/ }).click();
  const entries = page.getByRole('log').locator('> *');
  await expect(entries).toHaveCount(500);
  await expect(page.getByText('Answer 299')).toBeInViewport();

  const earlier = button(page, 'Show earlier entries (700)');
  await earlier.scrollIntoViewIfNeeded();
  const topOf = async (text: string) => (await page.getByText(text, { exact: true }).boundingBox())!.y;
  const before = await topOf('Question 175?');
  await earlier.click();
  await expect(entries).toHaveCount(1000);
  await expect.poll(() => topOf('Question 175?')).toBeCloseTo(before, -0.5);

  await button(page, 'New chat').click();
  await askInSafe(
    page,
    api.script(
      { text: 'First line.\n\n' + 'Filler.\n\n'.repeat(60) + 'Last line.', hold: more.opened, calls },
      'More words. '.repeat(200),
    ),
  );
  await expect(page.getByText('Last line.')).toBeInViewport();
  await page.getByText('First line.').scrollIntoViewIfNeeded();
  await expect(button(page, 'Latest')).toBeVisible();
  const reading = await topOf('First line.');
  more.open();
  await answerEnded(page, 'More words.');
  expect(await topOf('First line.')).toBe(reading);
  await button(page, 'Latest').click();
  await expect(entries.last()).toBeInViewport();
});

test.describe(() => {
  test.use({ serviceWorkers: 'allow' });

  test('past conversations are searched, renamed, exported and deleted with the helper away', async ({
    page,
    openProject,
  }) => {
    const helper = await openProject();
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    await helper.stop();
    const past = page.getByRole('list', { name: 'Past conversations' }).getByRole('listitem');
    async function act(action: string) {
      await past.getByRole('button', { name: /^Actions for/ }).click();
      await page.getByRole('menuitem', { name: action }).click();
    }

    await button(page, 'Past conversations').click();
    await pickFile(page, 'Import', { name: 'notes.txt', mimeType: 'text/plain', buffer: Buffer.from('notes') });
    await expect(page.getByText('not an Inquest transcript')).toBeVisible();
    await pickFile(page, 'Import', exportedTranscript('Monday', 1));
    await pickFile(page, 'Import', exportedTranscript('Tuesday', 3));
    await expect(past).toHaveCount(2);
    await page.getByRole('searchbox', { name: 'Search conversations' }).fill('answer 2');
    await expect(past).toHaveText([/Tuesday.*Answer 2/]);
    await expectAccessible(page);

    await act('Rename');
    await page.getByRole('textbox', { name: 'Title' }).fill('The pool');
    await page.keyboard.press('Enter');
    await expect(past).toContainText('The pool');
    const [download] = await Promise.all([page.waitForEvent('download'), act('Export as Markdown')]);
    expect(readFileSync(await download.path(), 'utf8')).toMatch(/^# The pool[^]*pool exhausted/);

    await past.getByRole('button', { name: /^The pool/ }).click();
    await expect(conversation(page)).toContainText('Answer 2');
    await button(page, 'Past conversations').click();
    await page.getByRole('searchbox', { name: 'Search conversations' }).fill('Monday');
    await expect(past).toHaveCount(1);
    await act('Delete');
    await button(page, 'Delete').click();
    await expect(page.getByText('No conversation matches')).toBeVisible();

    await runCommand(page, 'Export a conversation as JSON lines');
    const which = page.getByPlaceholder('Which conversation?');
    const [lines] = await Promise.all([page.waitForEvent('download'), which.press('Enter')]);
    expect(readFileSync(await lines.path(), 'utf8')).toContain('"title":"The pool"');

    const [popOut] = await Promise.all([page.waitForEvent('popup'), runCommand(page, 'Pop the assistant out')]);
    await expect(popOut.getByRole('main')).toHaveCSS('display', 'flex');
  });
});

test('a second window may read a conversation and take it over, and a terminal can continue it', async ({
  page,
  context,
  api,
  openProject,
}) => {
  const helper = await openProject();
  await askInSafe(page, api.script('From the first window.'));
  await answerEnded(page, 'From the first window.');

  const second = await context.newPage();
  await second.goto(helper.origin);
  await expect(conversation(second)).toContainText('From the first window.');
  await button(second, 'Move it here').click();
  await expect(button(page, 'Move it here')).toBeVisible();
  await ask(second, api.script('From the second window.'));
  await answerEnded(second, 'From the second window.');
  await expect(conversation(page)).toContainText('From the second window.');

  await runCommand(second, 'Continue in terminal');
  await expect(second.getByRole('dialog')).toContainText('forks the history');
  await expect.poll(() => second.evaluate(() => navigator.clipboard.readText())).toMatch(/--resume.*mcp|mcp.*--resume/);
  await expectAccessible(second);
});
