// Pictures of every state of the window, to look at after a change of its design. See the contributing page.
import { defineConfig } from '@playwright/test';
import config from '../../playwright.config.ts';

export default defineConfig(config, {
  testDir: '.',
  testMatch: '*.gallery.ts',
  outputDir: '../../test-results/gallery-runs',
  timeout: 600_000,
  workers: 1,
  use: {
    actionTimeout: 30_000,
    // Scroll bars take room, so they belong in a picture.
    launchOptions: { ...config.use?.launchOptions, ignoreDefaultArgs: ['--hide-scrollbars'] },
  },
});
