import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { PHRASES, writeShopLog } from '../test/bench/shop-log.ts';
import { expect, test } from './support/fixtures.ts';
import { filterBar, rows, statusBar } from './support/window.ts';

const figure = (count: number | undefined) => count!.toLocaleString('en');

for (const packed of [false, true]) {
  test(`the workers give exact answers about a ${packed ? 'compressed' : 'plain'} log of several segments`, async ({
    page,
    launch,
    folder,
    write,
  }) => {
    const plain = join(folder, 'shop.log');
    const truth = writeShopLog(plain, { format: 'text', megabytes: 10, seed: 3 });
    await launch({ args: [packed ? write('shop.log.gz', gzipSync(readFileSync(plain))) : plain] });
    await expect(statusBar(page)).toContainText(`${figure(truth.records)} records`);
    await filterBar(page).fill(PHRASES.common);
    await expect(statusBar(page)).toContainText(`${figure(truth.containing[PHRASES.common])} of`);
    await filterBar(page).fill('latency_ms>200');
    await expect(statusBar(page)).toContainText(`${figure(truth.latency.over200)} of`);
  });
}

test('typing on after a runaway expression gets an answer', async ({ page, launch, write }) => {
  await launch({ args: [write('app.log', `level=info msg=${'a'.repeat(50)}!\nlevel=warn msg=other\n`)] });
  await expect(rows(page)).toHaveCount(2);
  await filterBar(page).fill('/(a+)+$/');
  await expect(page.getByRole('status').and(page.locator('[aria-busy=true]')).first()).toBeAttached();
  await filterBar(page).fill('other');
  await expect(rows(page)).toHaveText([/other/]);
});
