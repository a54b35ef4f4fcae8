import type { Page } from '@playwright/test';
import { button, expect, SECRET, test } from './assistant/fixtures.ts';
import { downloaded, headings } from './reports/fixtures.ts';
import { runCommand } from './support/fixtures.ts';
import { detail } from './support/window.ts';

async function choose(page: Page, command: string, choice: string | RegExp) {
  await page.getByRole('tab', { name: 'Records' }).click();
  await runCommand(page, command);
  await page.getByPlaceholder(/^Which/).waitFor();
  await page.getByRole('option', { name: choice }).click();
}

const PROJECT = {
  version: 1,
  logs: ['shop.log'],
  sourceRoots: ['../outside'],
  charts: [{ name: 'Orders', lines: [{ expr: 'order' }], notes: [{ text: `password=${SECRET}`, at: 1772359222000 }] }],
  reports: [{ name: 'Night', sections: ['One', 'Two'].map((title) => ({ kind: 'narrative', title, text: 'Words' })) }],
};

test('the palette reaches a chart’s points and lines, and a report’s sections, from another tab', async ({
  page,
  openProject,
  write,
}) => {
  write('outside/pool.js', '');
  await openProject({ '.inquest/project.json': JSON.stringify(PROJECT) });
  await choose(page, 'Open the record of a chart’s point', 'Highest order: 1,039');
  await expect(detail(page)).toContainText('1039');
  await choose(page, 'Hide or show a line of the chart', 'order');
  await expect(page.getByRole('list', { name: 'Legend' }).getByRole('button')).toHaveAttribute('aria-pressed', 'false');

  const svg = String(await downloaded(page, () => runCommand(page, 'Download the chart as SVG')));
  expect(svg).toContain('password=[');
  expect(svg).not.toContain(SECRET);

  await choose(page, 'Move a section up', '2. Two');
  await expect(headings(page)).toHaveText(['Two', 'One']);
  await choose(page, 'Remove a section', '2. One');
  await expect(headings(page)).toHaveText(['Two']);

  await choose(page, 'Allow a source root', /outside/);
  await expect(button(page, 'Cancel')).toBeFocused();
  await page.keyboard.press('Enter');
  await expect(page.getByRole('alertdialog')).toBeHidden();
  await expect(page.getByText('not allowed')).toBeVisible();
});
