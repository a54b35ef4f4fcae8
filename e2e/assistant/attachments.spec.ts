import { dropFiles, rows } from '../support/window.ts';
import { expect, test } from './fixtures.ts';

test('a record that is attached to a question goes when another log opens', async ({ page, launch, write }) => {
  await launch({ args: [write('first.log', 'level=info msg="in the first"\n')] });
  await rows(page).first().click();
  await page.getByRole('button', { name: /^Ask about this/ }).click();
  const attached = page.getByRole('list', { name: 'Attached' });
  await expect(attached).toHaveText('Record #0');
  await dropFiles(page, { 'second.log': 'level=info msg="in the second"\n' });
  await expect(rows(page)).toHaveText([/in the second/]);
  await expect(attached).toHaveCount(0);
});
