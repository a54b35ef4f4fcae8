import { button } from '../assistant/fixtures.ts';
import { runCommand, test } from '../support/fixtures.ts';
import { picture } from './picture.ts';
import { holdScript, openTab, pictureDialog, pictureMenu } from './scenes.ts';

test('charts and their editor', async ({ page, launch }) => {
  await launch();
  await button(page, 'Skip the tour').click();
  const release = await holdScript(page, 'load');
  await openTab(page, 'Charts');
  await page.getByText('Reading the values').waitFor();
  await picture(page, 'charts-loading');
  await openTab(page, 'Reports');
  await page.getByText('Working the report out').waitFor();
  await picture(page, 'reports-loading');
  release();

  await runCommand(page, 'Step through the chart’s points');
  await page.locator('.plot-tip').waitFor();
  await picture(page, 'charts-cursor');
  await picture(page, 'charts-point-menu', async () => {
    await page.keyboard.press('Escape');
    await page.getByRole('slider', { name: /^Cursor of Conn/ }).click({ button: 'right' });
    await page.getByRole('menu').waitFor();
  });
  await page.getByRole('menu').press('Escape');
  await runCommand(page, 'Open the record of a chart’s point');
  await page.getByPlaceholder('Which point?').waitFor();
  await picture(page, 'charts-which-point');
  await page.keyboard.press('Escape');
  await pictureMenu(page, 'charts-menu', /^More for Conn/);
  await button(page, /^Edit Conn/).click();
  await page.locator('.editor-preview canvas').waitFor();
  await pictureDialog(page, 'charts-editor');

  await button(page, 'New chart').click();
  const formula = page.getByRole('combobox', { name: /^Line 1: Field or/ });
  await formula.pressSequentially('la');
  await picture(page, 'charts-new');
  await formula.fill('latency_sm + 1');
  await button(page, 'Add Marker').click();
  await button(page, 'Add CSV file').click();
  await page.getByLabel('CSV file 1: File').fill('cpu.csv');
  await button(page, 'Save').click();
  await page.getByText('Did you mean').waitFor();
  await picture(page, 'charts-editor-mistakes');
  await button(page, 'Remove CSV file 1').click();
  await button(page, 'Save').click();
  await page.getByText('This chart could not be drawn').waitFor();
  await pictureMenu(page, 'charts-failed-and-chooser', '2 charts', () => button(page, 'Edit').scrollIntoViewIfNeeded());

  await runCommand(page, 'Edit the chart');
  await button(page, 'Add Line').click();
  await page.getByRole('combobox', { name: /^Line 2: Field or/ }).fill('latency_ms');
  await button(page, 'Add Marker').click();
  await page.getByLabel('Marker 1: Marked when').fill('event == "deploy"');
  await page.getByLabel('Marker 1: Label').fill('deploy');
  await button(page, 'Save').click();
  for (const title of ['Zoom the charts in', 'Pin the chart to this time', 'Use the points style'])
    await runCommand(page, title);
  await picture(page, 'charts-pinned-partial', () =>
    page.getByRole('list', { name: 'Legend' }).last().scrollIntoViewIfNeeded(),
  );
  await runCommand(page, 'Delete the chart');
  await runCommand(page, 'Delete the chart');
  await page.getByText('See a number over time').waitFor();
  await picture(page, 'charts-empty');
  await pictureDialog(page, 'charts-deleted', 'Recently deleted charts');
});

test('a log with no times, graph, source or report', async ({ page, launch, write }) => {
  await launch({ args: [write('plain.log', 'hello there\nanother line\n')] });
  const titles = {
    Charts: 'No record has a time',
    Topology: 'No graph to show',
    Source: 'No source yet',
    Reports: 'Write up what',
  };
  for (const [tab, title] of Object.entries(titles)) {
    await openTab(page, tab);
    await page.getByText(title).first().waitFor();
    await picture(page, `${tab.toLowerCase()}-none`);
  }
});
