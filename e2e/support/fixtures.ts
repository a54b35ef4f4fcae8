import { AxeBuilder } from '@axe-core/playwright';
import { test as base, expect, type Page } from '@playwright/test';
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { type HelperOptions, type RunningHelper, startHelper, temporaryFolder } from '../../test/support/helper.ts';

/** The browser reports each failed request by itself, as while a test has the helper stopped. */
const NETWORK_NOISE = /WebSocket connection to|Failed to load resource|connection to (the server at )?ws:/;

interface Fixtures {
  /** A temporary folder, deleted after the test. */
  folder: string;
  /** Writes a file in that folder and gives its path. */
  write: (name: string, content: string | Uint8Array) => string;
  /** Starts the built helper, which is stopped after the test. */
  start: (options?: HelperOptions) => Promise<RunningHelper>;
  /** Starts the helper and opens its launch URL. With no logs in `args`, the window shows the sample. */
  launch: (options?: HelperOptions) => Promise<RunningHelper>;
}

export const test = base.extend<Fixtures>({
  page: async ({ page }, use) => {
    const errors: string[] = [];
    page.on('pageerror', (error) => errors.push(error.stack ?? error.message));
    page.on('console', (message) => {
      if (message.type() === 'error') errors.push(message.text());
    });
    await use(page);
    expect(
      errors.filter((error) => !NETWORK_NOISE.test(error)),
      'errors in the console',
    ).toEqual([]);
  },
  // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  folder: async ({}, use) => {
    const folder = temporaryFolder();
    await use(folder);
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  },
  write: ({ folder }, use) =>
    use((name, content) => {
      const path = join(folder, name);
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, content);
      return path;
    }),
  start: async ({ folder }, use) => {
    const started: RunningHelper[] = [];
    await use(async (options) => {
      started.push(await startHelper({ cwd: folder, ...options }));
      return started.at(-1)!;
    });
    await Promise.all(started.map((helper) => helper.stop()));
  },
  launch: ({ page, start }, use) =>
    use(async (options) => {
      const helper = await start(options);
      await page.goto(helper.url);
      return helper;
    }),
});

/** Fails on any axe violation, in the light theme or the dark. */
export async function expectAccessible(page: Page) {
  for (const colorScheme of ['dark', 'light'] as const) {
    await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
    // The page has no frames, and this mode opens no page of its own for each scan.
    const axe = new AxeBuilder({ page }).setLegacyMode(true).options({ resultTypes: ['violations'] });
    // The themes differ in colour alone.
    if (colorScheme === 'light') axe.withRules(['color-contrast', 'link-in-text-block']);
    const { violations } = await axe.analyze();
    const found = violations.flatMap(({ id, nodes }) =>
      nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`),
    );
    expect(found, `axe, in the ${colorScheme} theme`).toEqual([]);
  }
}

/** Runs a command by its title, through the palette. */
export async function runCommand(page: Page, title: string) {
  await page.getByRole('button', { name: 'Commands' }).click();
  await page.getByRole('combobox', { name: 'Command' }).fill(title);
  await page.getByRole('option', { name: title }).first().click();
}

export { expect };
