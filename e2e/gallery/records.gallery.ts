import { expect, runCommand, test } from '../support/fixtures.ts';
import { detail, filterBar, filterBy, rows, selectedRow } from '../support/window.ts';
import { button } from './finding.ts';
import { picture } from './picture.ts';
import { pictureDialog, pictureMenu } from './scenes.ts';

test.describe('the sample', () => {
  test.beforeEach(async ({ page, launch }) => {
    await launch();
    await rows(page).first().waitFor();
  });

  test('records, and each part of one', async ({ page }) => {
    await picture(page, 'records');
    await button(page, 'Skip the tour').click();
    await filterBy(page, 'level>=warn GiftCardError');
    await page.keyboard.press('j');
    await detail(page).getByText('redeemGiftCard').first().waitFor();
    await picture(page, 'record-fields');
    await page.keyboard.type('fThe first refusal that keeps its connection\n');
    await button(page, 'Raw').click();
    await picture(page, 'record-raw-flagged');
    await button(page, 'Around it').click();
    await detail(page).getByRole('row', { selected: true }).waitFor();
    await picture(page, 'record-around');
    await page.keyboard.press('j');
    await button(page, 'Changes').click();
    await detail(page).getByText('changed and').waitFor();
    await picture(page, 'record-changes');
    await page.keyboard.press('r');
    await page.getByText('through the whole log').waitFor();
    await picture(page, 'request-and-value-menu', async () => {
      if (await page.getByRole('menu').isVisible()) await page.getByRole('menu').press('Escape');
      await selectedRow(page).locator('.record-value').last().click();
      await page.getByRole('menu').waitFor();
    });
  });

  test('narrowing', async ({ page }) => {
    await button(page, 'Skip the tour').click();
    await filterBar(page).pressSequentially('service:');
    await page.getByRole('option').first().waitFor();
    await picture(page, 'filter-suggestions');
    await filterBar(page).fill('levle:error checkout');
    await filterBar(page).press('Enter');
    await page.getByRole('alert').waitFor();
    await picture(page, 'filter-mistake');
    await filterBy(page, '');
    await page.keyboard.press('e');
    await selectedRow(page).waitFor();
    await page.keyboard.press('=');
    await button(page, 'Show all time').waitFor();
    await runCommand(page, 'Close the record');
    await picture(page, 'histogram-zoomed', async () => {
      await page.getByText(`per ${page.viewportSize()!.width > 1000 ? 15 : 30} s`).waitFor();
      for (const key of ['h', 'Home', 'PageDown', 'Shift+PageDown']) await page.keyboard.press(key);
    });
    await filterBy(page, 'https://example.com/a?b=c');
    await page.getByText('No record matches', { exact: true }).waitFor();
    await picture(page, 'no-match');
    await page.keyboard.press('t');
    await page.getByRole('textbox', { name: 'From' }).fill('teatime');
    await page.keyboard.press('Enter');
    await page.getByRole('alert').waitFor();
    await pictureDialog(page, 'time-range');
    await filterBy(page, 'level>=warn');
    await page.keyboard.press('s');
    await pictureDialog(page, 'save-filter');
    await runCommand(page, 'Delete a saved filter');
    await page.getByPlaceholder('Which filter?').press('Enter');
    await page.keyboard.type('#nine\n');
    await page.getByRole('alert').waitFor();
    await button(page, /^duration_ms|^latency/).click();
    await page.locator('.field-bins').waitFor();
    await picture(page, 'sidebar-and-toasts', async () => {
      if (page.viewportSize()!.width < 1000) await button(page, 'Show the sidebar').click();
      await page.getByRole('button', { name: /^p99/ }).hover();
      await page.locator('.tooltip').waitFor();
    });
  });

  test('patterns and comparing', async ({ page }) => {
    await button(page, 'Skip the tour').click();
    await runCommand(page, 'Show new patterns first');
    await page.locator('.pattern-spark path').first().waitFor();
    await picture(page, 'patterns', () => page.locator('.patterns li').nth(2).hover());
    await runCommand(page, 'Show Compare');
    await page.getByText('Select something to explain').waitFor();
    await picture(page, 'compare-empty');
    await button(page, 'Another log').click();
    await picture(page, 'compare-no-other-log');
    await page.keyboard.type('t02:29\n');
    await button(page, 'Another time').click();
    await page.getByRole('list', { name: 'Differences' }).waitFor();
    await picture(page, 'compare');
    await pictureDialog(page, 'compare-time', 'Choose the time to compare with');
    await runCommand(page, 'Filter for a pattern');
    await page.getByRole('option').first().waitFor();
    await picture(page, 'palette-which');
    await page.getByRole('option', { name: 'gift card refused' }).click();
    await page.locator('.filter-pattern').waitFor();
    await page.getByText('Nothing stands out').waitFor();
    await picture(page, 'compare-alike');
  });

  test('the palette, menus and small dialogs', async ({ page }) => {
    await button(page, 'Skip the tour').click();
    await page.keyboard.press('ControlOrMeta+k');
    await page.getByRole('option').first().waitFor();
    await picture(page, 'palette');
    await page.keyboard.type('zebra');
    await picture(page, 'palette-no-match');
    await page.keyboard.press('Escape');
    await page.keyboard.press('?');
    await pictureDialog(page, 'keys');
    await pictureDialog(page, 'go-to-record', 'Go to a record…');
    await pictureMenu(page, 'menu-project', /^Sample/);
    await pictureMenu(page, 'menu-open', 'shop.log');
    await pictureMenu(page, 'menu-log', 'Share, export and format');
    await runCommand(page, 'Recently deleted charts');
    await page.getByText('Nothing here').waitFor();
    await pictureDialog(page, 'shelf-empty');
    await runCommand(page, 'Rename the chart');
    await page.getByRole('textbox', { name: 'Name' }).waitFor();
    await pictureDialog(page, 'shelf-rename');
    await runCommand(page, 'Delete the chart');
    await button(page, 'Dismiss').click();
    await runCommand(page, 'Recently deleted charts');
    await button(page, 'Restore').waitFor();
    await pictureDialog(page, 'shelf-deleted');
  });

  test('the nodes of a Fluxtion record', async ({ page }) => {
    await runCommand(page, 'Open the Fluxtion sample');
    await expect(page).toHaveTitle(/greenhouse/);
    await runCommand(page, 'Show Records');
    await rows(page).first().waitFor();
    await page.keyboard.type('#40\n');
    await page.locator('.detail-nodes').waitFor();
    await picture(page, 'record-nodes');
  });
});
