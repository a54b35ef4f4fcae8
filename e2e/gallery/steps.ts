import type { Locator, Page } from '@playwright/test';

export const button = (page: Page, name: string | RegExp) => page.getByRole('button', { name }).first();

/** Afresh, since an open menu keeps its place when the window is resized. */
export async function openMenu(page: Page, opener: Locator) {
  if (await page.getByRole('menu').isVisible()) await page.keyboard.press('Escape');
  await page.getByRole('menu').waitFor({ state: 'detached' });
  await opener.click();
  await page.getByRole('menu').waitFor();
}
