import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { button, test } from '../assistant/fixtures.ts';
import { captions, walkBar } from '../reports/fixtures.ts';
import { runCommand } from '../support/fixtures.ts';
import { picture } from './picture.ts';
import { openTab, pictureDialog, pictureMenu } from './scenes.ts';

const SAMPLE = join(import.meta.dirname, '../../public/samples/shop/.inquest/project.json');

test('a report and its dialogs', async ({ page, launch }) => {
  await launch();
  await button(page, 'Skip the tour').click();
  await openTab(page, 'Reports');
  await page.locator('.report-picture').first().waitFor();
  await pictureMenu(page, 'reports-top-and-chooser', 'Failed checkouts');
  const scrollTo = (heading: string) => () =>
    page.getByRole('heading', { name: heading }).evaluate((element) => element.scrollIntoView());
  await picture(page, 'reports-finding', scrollTo('Cause'));
  await picture(page, 'reports-table', scrollTo('Warnings and errors'));
  await picture(page, 'reports-topology', scrollTo('The path of the first'));
  await pictureMenu(page, 'reports-add', 'Add section');
  await pictureMenu(page, 'reports-more', 'More for this report');
  await button(page, 'Edit section 3').click();
  await pictureDialog(page, 'reports-section-table');
  for (const kind of ['narrative', 'record', 'chart', 'series', 'topology'])
    await pictureDialog(page, `reports-section-${kind}`, `Add a ${kind} section`);
  await pictureDialog(page, 'reports-details', 'Edit the report’s title');
  await pictureDialog(page, 'reports-export', 'Export the report');
  await runCommand(page, 'New report');
  await page.getByRole('textbox', { name: 'Name' }).fill('Mine');
  await picture(page, 'reports-new');
  await page.getByRole('switch', { name: 'Include the open charts' }).click();
  await button(page, 'Create').click();
  await page.getByText('Nothing here yet').waitFor();
  await picture(page, 'reports-blank');
  await runCommand(page, 'Add a finding section');
  await button(page, 'Add').click();
  await pictureDialog(page, 'reports-section-finding');
});

test('walks and spotlights', async ({ page, launch }) => {
  await launch();
  await button(page, 'Skip the tour').click();
  await runCommand(page, 'Show the walk Tour');
  for (const step of [3, 6]) {
    await picture(page, `walk-playing-${step}`, async () => {
      await page.keyboard.press('Escape');
      await runCommand(page, 'Play the walk from a step');
      await page.getByRole('option', { name: new RegExp(`^${step}`) }).click();
      await walkBar(page).getByText(`${step} of 8`).waitFor();
      await captions(page).last().waitFor();
    });
  }
  await button(page, 'End the walk').click();
  await runCommand(page, 'Show the walk Tour');
  await pictureMenu(page, 'walk-steps', 'More for this walk');
  await button(page, 'Edit step 2').click();
  await pictureDialog(page, 'walk-step');
  await runCommand(page, 'Edit the walk’s title');
  for (const text of ['Why did checkouts fail?', 'The pool ran dry. I will show you where.']) {
    await button(page, 'Add a turn').click();
    await page.getByRole('dialog').locator('textarea').last().fill(text);
  }
  await picture(page, 'walk-details');
  await button(page, 'Save').click();
  await button(page, 'Edit step 1').click();
  await page.getByLabel('Show the conversation as far as').selectOption({ index: 2 });
  await button(page, 'Save').click();
  await button(page, 'Play').click();
  await captions(page).first().waitFor();
  await picture(page, 'walk-conversation');
  await runCommand(page, 'Add steps to the walk');
  await picture(page, 'walk-recorder');
  await picture(page, 'walk-picker', async () => {
    await page.keyboard.press('Escape');
    await button(page, 'Point at…').click();
  });
});

test('a report and a walk on another log', async ({ page, openProject }) => {
  const { reports, walks, charts } = JSON.parse(readFileSync(SAMPLE, 'utf8'));
  await openProject({
    '.inquest/project.json': JSON.stringify({ version: 1, logs: ['shop.log'], reports, walks, charts }),
  });
  await openTab(page, 'Reports');
  await button(page, 'Use this log').waitFor();
  await picture(page, 'reports-other-log');
  await runCommand(page, 'Play the walk Tour');
  await captions(page).first().waitFor();
  await picture(page, 'walk-other-log');
});
