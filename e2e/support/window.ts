import type { Page } from '@playwright/test';

export const rows = (page: Page) =>
  page.getByRole('grid', { name: 'Records', exact: true }).locator('[role=row][aria-selected]');
export const selectedRow = (page: Page) => rows(page).and(page.getByRole('row', { selected: true }));
export const filterBar = (page: Page) => page.getByRole('combobox', { name: 'Filter' });
export const statusBar = (page: Page) => page.getByRole('contentinfo');
export const detail = (page: Page) => page.getByRole('region', { name: 'Record detail' });
export const clipboard = (page: Page) => page.evaluate(() => navigator.clipboard.readText());

/** Leaves the keyboard on the records, so that keys are shortcuts. */
export async function filterBy(page: Page, text: string) {
  await filterBar(page).fill(text);
  await filterBar(page).press('Enter');
  await page.locator('#records:focus, body:not(:has(input:focus))').first().waitFor();
}

/** Drops files on the window as a browser with no file handles would. */
export async function dropFiles(page: Page, files: Record<string, string>) {
  const dataTransfer = await page.evaluateHandle((dropped) => {
    const transfer = new DataTransfer();
    for (const [name, text] of Object.entries(dropped)) transfer.items.add(new File([text], name));
    return transfer;
  }, files);
  await page.dispatchEvent('body', 'drop', { dataTransfer });
}

export const jsonLines = (records: object[]) => records.map((record) => `${JSON.stringify(record)}\n`).join('');
