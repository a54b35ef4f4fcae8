// Installs a Chromium for the browser tests when there is none.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { chromium } from '@playwright/test';
import which from 'which';
import { findChromium } from './chromium.ts';

const succeeds = (command: string): boolean => spawnSync(command, { shell: true, stdio: 'inherit' }).status === 0;

if (!findChromium() && !existsSync(chromium.executablePath())) {
  // The system's package brings its shared libraries along, which a bare container lacks.
  const canUseApt = process.getuid?.() === 0 && which.sync('apt-get', { nothrow: true }) !== null;
  const installed =
    (canUseApt && succeeds('apt-get update -qq && apt-get install -y -qq chromium') && findChromium()) ||
    succeeds('npx playwright install chromium');
  if (!installed) {
    console.error('Could not install Chromium. Install it so that `chromium` is on PATH, then run npm test again.');
    process.exitCode = 1;
  }
}
