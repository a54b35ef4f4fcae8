import type { Page } from '@playwright/test';
import { readFileSync } from 'node:fs';
import { button } from '../assistant/fixtures.ts';

export const captions = (page: Page) => page.getByRole('list', { name: 'Spotlight' }).getByRole('listitem');
export const walkBar = (page: Page) => page.getByRole('region', { name: 'Walk' });
export const headings = (page: Page) => page.getByRole('article').getByRole('heading', { level: 3 });

export async function chooseFromMenu(page: Page, menu: string, item: string) {
  await button(page, menu).click();
  await page.getByRole('menuitem', { name: new RegExp(`^${item}`) }).click();
}

/** The file that an action downloads. */
export async function downloaded(page: Page, action: () => Promise<unknown>) {
  const [download] = await Promise.all([page.waitForEvent('download'), action()]);
  return readFileSync(await download.path());
}

/** Keeps the source of each picture, which is serialised just before it is drawn. Call it before the page opens. */
export async function watchPictures(page: Page) {
  await page.addInitScript(() => {
    const sources: string[] = [];
    class Watched extends XMLSerializer {
      override serializeToString(node: Node) {
        const source = super.serializeToString(node);
        sources.push(`${node.textContent}\n${source}`);
        return source;
      }
    }
    Object.assign(window, { pictureSources: sources, XMLSerializer: Watched });
  });
  return () => page.evaluate(() => (window as unknown as { pictureSources: string[] }).pictureSources.splice(0).join());
}
