import { expect, test } from './support/fixtures.ts';
import { filterBy, rows, selectedRow, statusBar } from './support/window.ts';

test('a match in the part still to be read is waited for, and never counted as none', async ({
  page,
  context,
  launch,
  write,
}) => {
  let release!: () => void;
  const held = new Promise<void>((resolve) => (release = resolve));
  await context.route('**/bytes?*', async (route) => {
    const [start = 0, end = 0] = route.request().headers().range?.match(/\d+/g)?.map(Number) ?? [];
    if (start >= 10e6 && end - start >= 1e6) await held;
    await route.continue();
  });
  const line = (level: string, message: string) =>
    `time=2026-03-01T10:00:00Z level=${level} msg="${message}" note=${'x'.repeat(40)}\n`;
  await launch({
    args: [write('big.log', line('info', 'order placed').repeat(300_000) + line('error', 'pool exhausted'))],
  });
  await rows(page).first().waitFor();
  // A level is in the index, so it can be counted while the workers wait.
  await filterBy(page, 'level:error');
  await expect(statusBar(page)).toContainText('0 matching so far');
  const said = await statusBar(page).evaluateHandle((bar) => {
    const texts: string[] = [];
    const observer = new MutationObserver(() => texts.push(bar.textContent));
    observer.observe(bar, { subtree: true, characterData: true, childList: true });
    return texts;
  });

  await page.keyboard.press('j');
  release();
  await expect(selectedRow(page)).toContainText('pool exhausted');
  await expect(statusBar(page)).toContainText('1 of 300,001');
  expect((await said.jsonValue()).filter((text) => text.startsWith('0 of'))).toEqual([]);
});
