// Ways into the commonest kinds of state, which also leave them again.
import { expect, type Page } from '@playwright/test';
import { runCommand } from '../support/fixtures.ts';
import { picture } from './picture.ts';

export const openTab = (page: Page, name: string) => page.getByRole('tab', { name, exact: true }).click();

/** It is opened anew at each width, since a menu does not follow its button. */
export async function pictureMenu(page: Page, name: string, opener: string | RegExp, before?: () => Promise<unknown>) {
  const menu = page.getByRole('menu');
  async function close() {
    if (await menu.isVisible()) await menu.press('Escape');
    await expect(menu).toBeHidden();
  }
  await picture(page, name, async () => {
    await close();
    await before?.();
    await page.getByRole('button', { name: opener, exact: true }).click();
    await menu.waitFor();
  });
  await close();
  await page.mouse.move(0, 0);
}

/** The dialog that a command opens, or with none, the one that is open. */
export async function pictureDialog(page: Page, name: string, command?: string) {
  if (command) await runCommand(page, command);
  await page.locator('.dialog:not(:has(.palette-input))').last().waitFor();
  await picture(page, name);
  await page.keyboard.press('Escape');
}

/** Holds back a script that loads on demand, and with it a loading state, until the function returned is called. */
export async function holdScript(page: Page, name: string) {
  let release!: () => void;
  const held = new Promise<void>((resolve) => (release = resolve));
  await page.context().route(`**/${name}-*.js`, (route) => held.then(() => route.continue()));
  return release;
}
