import { button, expect, SECRET, test } from '../assistant/fixtures.ts';
import { expectAccessible, runCommand } from '../support/fixtures.ts';
import { filterBy, rows, selectedRow } from '../support/window.ts';
import { chooseFromMenu, downloaded, headings } from './fixtures.ts';

test('a person builds a report from the flags, edits it and exports it masked', async ({ page, openProject }) => {
  await openProject();
  await filterBy(page, 'order:1022');
  await expect(rows(page)).toHaveCount(1);
  await rows(page).click();
  await button(page, 'Flag this record').click();
  await expect(page.getByRole('textbox', { name: 'Note' })).toBeFocused();
  await filterBy(page, '');
  await page.getByRole('tab', { name: 'Reports' }).click();
  await button(page, 'New report').click();
  await page.getByLabel('Name').fill('Outage');
  await button(page, 'Create').click();
  await expect(page.getByRole('article')).toContainText(SECRET);

  await chooseFromMenu(page, 'Add section', 'Table');
  await page.getByLabel('Group by').fill('levle');
  await button(page, 'Add').click();
  await expect(page.getByRole('alert')).toContainText('Did you mean "level"?');
  await expectAccessible(page);
  await page.getByLabel('Group by').fill('level');
  await button(page, 'Add').click();
  await expect(page.getByRole('row', { name: 'error 5' })).toBeVisible();
  await chooseFromMenu(page, 'Add section', 'Narrative');
  await page.getByLabel('Text', { exact: true }).fill('<img src=x> stays text');
  await button(page, 'Add').click();
  await expect(page.getByText('<img src=x> stays text')).toBeVisible();

  await button(page, 'Move section 3 up').press('Enter');
  await expect(button(page, 'Move section 2 up')).toBeFocused();
  await page.keyboard.press('Enter');
  await expect(headings(page)).toHaveText(['Narrative', 'Finding', 'Table']);
  await button(page, 'Edit section 3').click();
  await page.getByLabel('Heading', { exact: true }).fill('Levels');
  await button(page, 'Save').click();
  await button(page, 'Remove section 1').click();
  await expect(headings(page)).toHaveText(['Finding', 'Levels']);
  await button(page, 'Undo').click();
  await expect(headings(page)).toHaveCount(3);
  await page.reload();
  await expect(headings(page)).toHaveText(['Narrative', 'Finding', 'Levels']);
  await expectAccessible(page);

  async function exportAs(format: string) {
    await runCommand(page, 'Export the report');
    await button(page, format).click();
    return String(await downloaded(page, () => button(page, 'Export').click()));
  }
  expect(await exportAs('PDF')).toMatch(/^%PDF-/);
  expect(await exportAs('CSV')).toBe('level,count\r\ninfo,35\r\nerror,5\r\n');
  const html = await exportAs('HTML');
  expect(html).toContain('pool exhausted');
  expect(html).not.toContain(SECRET);

  await button(page, /^Record 22/).click();
  await expect(selectedRow(page)).toContainText('1022');
});
