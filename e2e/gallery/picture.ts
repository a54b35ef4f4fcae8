import { AxeBuilder } from '@axe-core/playwright';
import { expect, type Page } from '@playwright/test';
import { join } from 'node:path';
import { layoutFaults } from './layout-faults.ts';

const FOLDER = join(import.meta.dirname, 'pictures');
const WIDE = { width: 1440, height: 900 };
const NARROW = { width: 900, height: 760 };

/** Everything that the checks find wrong with the page as it is. */
export async function faults(page: Page) {
  const axe = new AxeBuilder({ page }).setLegacyMode(true).options({ resultTypes: ['violations'] });
  const { violations } = await axe.analyze();
  return [
    ...violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`)),
    ...(await page.evaluate(layoutFaults)),
  ];
}

/**
 * Saves the page's state as `pictures/NAME-WIDTH-THEME.png`, in both themes at both widths. A fault fails the test,
 * but lets it go on. It leaves the window wide and light. `arrange` runs at each width, for what a resize undoes.
 */
export async function picture(page: Page, name: string, arrange?: () => Promise<unknown>) {
  for (const size of [NARROW, WIDE]) {
    await page.setViewportSize(size);
    await arrange?.();
    for (const colorScheme of ['dark', 'light'] as const) {
      await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
      const title = `${name}-${size.width}-${colorScheme}`;
      // The checks come first: they take long enough for what a resize asks for to be drawn.
      expect.soft(await faults(page), title).toEqual([]);
      await page.screenshot({ path: join(FOLDER, `${title}.png`) });
    }
  }
}
