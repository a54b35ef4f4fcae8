import { appendFileSync } from 'node:fs';
import type { Locator } from '@playwright/test';
import { expect, expectAccessible, runCommand, test } from './support/fixtures.ts';

const line = (second: number, latency: number) =>
  `${JSON.stringify({ time: new Date(Date.UTC(2026, 2, 1, 10, 0, second)).toISOString(), level: 'info', service: second % 2 ? 'pay' : 'web', msg: `request ${second}`, latency_ms: latency })}\n`;
/** An hour of requests, with one spike in the middle. */
const LOG = Array.from({ length: 3601 }, (_, second) => line(second, second === 1800 ? 1200 : 20 + (second % 7))).join(
  '',
);

/** Where the line is highest, read from the canvas's own pixels. */
function highestPaintedPoint(canvas: Locator) {
  return canvas.evaluate((element: HTMLCanvasElement) => {
    const { data, width } = element.getContext('2d')!.getImageData(0, 0, element.width, element.height);
    const at = data.findIndex((red, byte) => byte % 4 === 0 && data[byte + 3]! > 60 && data[byte + 1]! - red > 60) / 4;
    return { x: at % width, y: Math.floor(at / width) };
  });
}

test('a field becomes a chart whose spike leads to its record, by mouse and by keyboard', async ({
  page,
  launch,
  write,
}) => {
  const path = write('app.log', LOG);
  await launch({ args: [path] });
  await page.getByRole('tab', { name: 'Charts' }).click();
  await expect(page.getByText('See a number over time')).toBeVisible();
  await page.getByRole('tabpanel').getByRole('button', { name: 'latency_ms' }).click();
  const legend = page.getByRole('list', { name: 'Legend' });
  const plot = page.getByRole('slider', { name: 'Cursor of latency_ms' });
  await expect(legend).toContainText('max 1,200');
  await expectAccessible(page);

  await plot.click({ position: await highestPaintedPoint(page.locator('.plot canvas')) });
  await expect(page.getByRole('tab', { name: 'Records' })).toHaveAttribute('aria-selected', 'true');
  await expect(page.locator('[data-spot=detail]')).toContainText('request 1800');

  await runCommand(page, 'Show the chart latency_ms');
  await plot.press('PageUp');
  await expect(plot).toHaveAttribute('aria-valuetext', '10:30:00.000, latency_ms, 1,200');
  await plot.press('n');
  await page.getByRole('textbox', { name: 'Note' }).fill('<b>The spike</b>');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('list', { name: 'Notes' })).toContainText('10:30:00<b>The spike</b>');
  await expect(page.locator('[data-spot="graph:latency_ms:note:1"]')).toBeVisible();
  await plot.press('PageUp');
  await plot.press('Shift+A');
  await expect(page.getByText('Record #1,800')).toBeVisible();

  const { x, y } = (await plot.boundingBox())!;
  await page.mouse.move(x + 100, y + 60);
  await page.mouse.down();
  await page.mouse.move(x + 200, y + 60, { steps: 3 });
  await page.mouse.up();
  await page.mouse.move(0, 0);
  await expect(legend).toContainText('max 26');
  await runCommand(page, 'Reset the charts’ zoom');
  await expect(legend).toContainText('max 1,200');

  await page.getByRole('combobox', { name: 'Filter' }).fill('service:pay ');
  await page.keyboard.press('Enter');
  await expect(legend).toContainText('max 26');
  await page.getByRole('button', { name: 'Follow' }).click();
  appendFileSync(path, line(3603, 777));
  await expect(legend).toContainText('max 777');
});

test('the editor completes and checks formulas, and a deleted chart comes back', async ({ page, launch, write }) => {
  await launch({ args: [write('app.log', LOG)] });
  await page.getByRole('tab', { name: 'Charts' }).click();
  await page.getByRole('button', { name: 'New chart' }).click();
  const editor = page.getByRole('alertdialog');
  const formula = editor.getByRole('combobox', { name: 'Line 1: Field or formula' });
  await formula.fill('latency_sm + 1');
  await expect(editor).toContainText('Did you mean "latency_ms"?');
  await expect(editor.locator('u')).toHaveText('latency_sm');
  await formula.clear();
  await formula.pressSequentially('mea');
  await formula.press('Tab');
  await formula.pressSequentially('lat');
  await formula.press('Tab');
  await formula.pressSequentially(', 2)');
  await expect(formula).toHaveValue('mean(latency_ms, 2)');
  await editor.getByRole('button', { name: 'Add Guide' }).click();
  await page.keyboard.type('high');
  await page.keyboard.press('Enter');
  await expect(editor).toContainText('Guide 1: “high” is not a number');
  await expectAccessible(page);
  await page.keyboard.press('Escape');
  await page
    .getByRole('alertdialog', { name: 'Discard your changes?' })
    .getByRole('button', { name: 'Cancel' })
    .click();
  await editor.getByRole('textbox', { name: 'Guide 1: Value' }).fill('500');
  await editor.getByRole('textbox', { name: 'Name' }).fill('Smoothed');
  await editor.getByRole('button', { name: 'Save' }).click();
  await expect(page.getByRole('region', { name: 'Smoothed' })).toContainText('max 611');

  await page.getByRole('tab', { name: 'Records' }).click();
  await runCommand(page, 'Rename the chart');
  await page.getByRole('textbox', { name: 'Name' }).fill('Mean');
  await page.keyboard.press('Enter');
  await page.getByRole('button', { name: 'More for Mean' }).click();
  await page.getByRole('menuitem', { name: 'Delete' }).click();
  await expect(page.getByText('See a number over time')).toBeVisible();
  await runCommand(page, 'Recently deleted charts');
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Restore Mean' }).click();
  await expect(page.getByRole('region', { name: 'Mean' })).toBeVisible();
  await page.reload();
  await expect(page.getByRole('region', { name: 'Mean' })).toContainText('max 611');
});
