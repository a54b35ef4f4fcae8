import { cpSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { greenhouseLog } from '../scripts/samples/greenhouse-log.ts';
import { expect, expectAccessible, runCommand, test } from './support/fixtures.ts';
import { detail, filterBar } from './support/window.ts';

const canvas = (page: Page) => page.getByRole('listbox', { name: 'Nodes of the graph' });
const node = (page: Page, name: string) => canvas(page).locator(`[data-node="${name}"]`);
const markedLine = (page: Page) => page.locator('.code-line[aria-current=true]');

test('leads from a failing node, along its trace, to the line that threw', async ({ page, launch }) => {
  await launch();
  await page.getByRole('tab', { name: 'Topology' }).click();
  await expect(page.getByText('7 of 8 nodes logged')).toBeVisible();
  await expect(node(page, 'refunds')).toContainText('silent');
  await expectAccessible(page);

  await node(page, 'checkout').click();
  await page.getByRole('button', { name: 'First error' }).click();
  await expect(node(page, 'checkout')).toHaveAttribute('aria-current', 'step');
  await page.keyboard.press('>');
  await expect(node(page, 'gateway')).toHaveAttribute('aria-current', 'step');
  await expectAccessible(page);

  await page.getByRole('tab', { name: 'Records' }).click();
  await runCommand(page, 'Previous step of the path');
  await expect(node(page, 'checkout')).toHaveAttribute('aria-current', 'step');

  await node(page, 'checkout').click();
  await page.getByRole('button', { name: /^\d+ errors$/ }).click();
  await expect(filterBar(page)).toHaveValue('service:checkout level>=error');
  await detail(page)
    .getByRole('button', { name: /pool\.js:20/ })
    .click();
  await expect(markedLine(page)).toContainText('new PoolTimeoutError');
  await expect(markedLine(page).locator('[data-scope=keyword]')).toHaveText('new');
  await expectAccessible(page);
});

test('is driven by keyboard, and shows any file as text', async ({ page, launch, folder, write }) => {
  const project = join(folder, 'greenhouse');
  cpSync('public/samples/greenhouse', project, { recursive: true });
  write('greenhouse/greenhouse.log', greenhouseLog());
  write('greenhouse/src/long.html', `${'<p>line</p>\n'.repeat(200_000)}<img src=x onerror=alert(1)>\n`);
  await launch({ args: [project] });
  await page.getByRole('grid', { name: 'Records' }).press('4');
  await expect(canvas(page)).toBeFocused();
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('ArrowDown');
  await expect(node(page, 'airProbe')).toHaveAttribute('aria-selected', 'true');
  await runCommand(page, 'Show the node’s source');
  await expect(markedLine(page)).toContainText('class AirProbe');
  await canvas(page).press('.');
  await expect(canvas(page).getByRole('option')).toHaveCount(4);
  await canvas(page).press(',');
  await expect(canvas(page).getByRole('option')).toHaveCount(11);

  await page.getByRole('tab', { name: 'Source' }).click();
  const finder = page.getByRole('combobox', { name: 'Find a file' });
  await finder.fill('long:200001');
  await expect(page.getByRole('option', { name: 'long.html' })).toBeVisible();
  await finder.press('Enter');
  await expect(markedLine(page)).toContainText('<img src=x onerror=alert(1)>');
  await expect(markedLine(page)).toBeInViewport();

  await runCommand(page, 'Remove a source root');
  await page.getByPlaceholder('Which source root?').press('Enter');
  await expect(page.getByText('No source yet')).toBeVisible();
});
