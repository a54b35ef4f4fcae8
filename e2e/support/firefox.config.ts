// Runs the browser tests in the Firefox on PATH, over WebDriver BiDi. It needs a recent one: see the contributing page.
import { defineConfig } from '@playwright/test';
import which from 'which';
import config from '../../playwright.config.ts';

/** The tests need only 127.0.0.1. With no names to look up, no service of Firefox's own can call home. */
const NO_BACKGROUND_NETWORKING = {
  'network.dns.disabled': true,
  'network.trr.mode': 5,
  'network.proxy.type': 0,
  'network.captive-portal-service.enabled': false,
  'network.connectivity-service.enabled': false,
  'dom.push.connection.enabled': false,
  'datareporting.healthreport.uploadEnabled': false,
};

export default defineConfig(config, {
  testDir: '..',
  outputDir: '../../test-results',
  use: {
    browserName: 'firefox',
    channel: 'moz-firefox',
    serviceWorkers: 'allow',
    // Firefox has no permission for the clipboard, but a preference.
    permissions: [],
    launchOptions: {
      executablePath: which.sync('firefox'),
      firefoxUserPrefs: { ...NO_BACKGROUND_NETWORKING, 'dom.events.testing.asyncClipboard': true },
    },
  },
});
