import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { button, expect, test } from '../assistant/fixtures.ts';
import { runCommand } from '../support/fixtures.ts';
import { jsonLines } from '../support/window.ts';
import { picture } from './picture.ts';
import { openTab, pictureDialog, pictureMenu } from './scenes.ts';

const project = (parts: object) => ({
  '.inquest/project.json': JSON.stringify({ version: 1, logs: ['shop.log'], ...parts }),
});

test('the graphs of the samples', async ({ page, launch }) => {
  await launch();
  await button(page, 'Skip the tour').click();
  await openTab(page, 'Topology');
  await page.locator('[data-node=checkout]').waitFor();
  await picture(page, 'topology-graph');
  await page.locator('[data-node=checkout]').click();
  await pictureMenu(page, 'topology-node-and-options', 'Graph options');
  await button(page, 'First error').click();
  await page.getByRole('list', { name: 'Steps' }).waitFor();
  await picture(page, 'topology-steps');
  await button(page, 'Clear the path').click();
  await page.locator('[data-node=checkout]').click();
  await button(page, 'Focus').click();
  await runCommand(page, 'Save this focus');
  await page.getByRole('textbox', { name: 'Name' }).press('Enter');
  await pictureMenu(page, 'topology-focuses', 'Saved focuses');
  await pictureDialog(page, 'topology-field', 'Name nodes by a field');

  await runCommand(page, 'Open the Fluxtion sample');
  await expect(page).toHaveTitle(/greenhouse/);
  await openTab(page, 'Topology');
  await page.locator('[data-node=smoother]').click();
  await button(page, 'Show its source').click();
  await page.locator('.code-line').first().waitFor();
  await picture(page, 'topology-source');
  await runCommand(page, 'Hide the node’s source');
  await runCommand(page, 'Close the GraphML');
  await page.getByText('Inferred graph').waitFor();
  await picture(page, 'topology-inferred');
});

test('graphs that cannot be drawn', async ({ page, openProject, context, write }) => {
  await openProject({ ...project({ topology: 'bad.graphml' }), 'bad.graphml': '<graphml><node' });
  await openTab(page, 'Topology');
  await page.getByText('not valid XML').waitFor();
  await picture(page, 'topology-unreadable');

  async function openGraph(name: string, ids: string[]) {
    const nodes = ids.map((id) => `<node id="${id}"/>`).join('');
    const path = write(`shop/${name}`, `<graphml><graph edgedefault="directed">${nodes}</graph></graphml>`);
    await runCommand(page, 'Open GraphML');
    await page.getByRole('dialog').getByRole('combobox').fill(path);
    await page.getByRole('option', { name }).waitFor();
    await page.keyboard.press('Enter');
  }
  await openGraph('bare.graphml', ['LifecycleEvent']);
  await button(page, 'Show them all').waitFor();
  await picture(page, 'topology-only-scaffolding');
  await context.route(/layout-worker/, (route) => route.abort());
  await button(page, 'Show them all').click();
  await page.getByText('could not be laid out').waitFor();
  await picture(page, 'topology-layout-failed');
  const many = Array.from({ length: 2001 }, (_, number) => `node${number}`);
  await openGraph('large.graphml', many);
  await page.getByText('too many to draw').waitFor();
  await picture(page, 'topology-too-large');

  await context.route(/layout-worker/, () => {});
  await runCommand(page, 'Close the GraphML');
  await button(page, 'Choose a field').click();
  await page.getByRole('textbox', { name: 'Field' }).fill('level');
  await page.keyboard.press('Enter');
  await page.getByText('Laying out').waitFor();
  await picture(page, 'topology-loading');
});

test('a graph and source outside the project', async ({ page, openProject, write }) => {
  write('outside/services.graphml', '<graphml/>');
  await openProject(project({ topology: '../outside/services.graphml', sourceRoots: ['../outside', 'gone'] }));
  await openTab(page, 'Topology');
  await button(page, 'Open it').waitFor();
  await picture(page, 'topology-offered');
  await openTab(page, 'Source');
  await button(page, 'Allow').waitFor();
  await picture(page, 'source-offered');
});

test('source', async ({ page, launch }) => {
  const helper = await launch();
  await button(page, 'Skip the tour').click();
  await openTab(page, 'Source');
  const finder = page.getByRole('combobox', { name: 'Find a file' });
  await page.getByRole('option', { name: /^gift/ }).click();
  await page.getByText('12', { exact: true }).click();
  await picture(page, 'source-file');
  await finder.fill('gift:900');
  await finder.press('Enter');
  await finder.fill('nothing.js');
  await finder.press('Enter');
  await page.getByText('has no line 900').waitFor();
  await picture(page, 'source-no-match');
  await helper.stop();
  await page.getByText('Source needs the helper').waitFor();
  await picture(page, 'source-helper-away');
});

test('a frame that fits two files, and a file that has gone', async ({ page, openProject }) => {
  const log = jsonLines([{ level: 'info', msg: 'order placed', stack: 'Error\n    at place (/srv/pool.js:1:1)' }]);
  const files = { 'shop.log': log, 'src/old/pool.js': 'one();\n', 'src/new/pool.js': 'two();\n' };
  const opened = await openProject({ ...project({ sourceRoots: ['src'] }), ...files });
  await page.getByRole('grid').getByText('order placed').click();
  await pictureMenu(page, 'source-frame', /pool\.js/);
  rmSync(join(opened.project, 'src/new/pool.js'));
  await button(page, /pool\.js/).click();
  await page.getByRole('menuitem', { name: /^new/ }).click();
  await page.getByText('The source could not be read').waitFor();
  await picture(page, 'source-unreadable');
});
