import { NO_SERVER, type Node, OPENSEARCH_HOME, startNode } from '../test/cluster/opensearch.ts';
import { expect, expectAccessible, runCommand, test } from './support/fixtures.ts';
import { filterBy, rows, statusBar } from './support/window.ts';

test.skip(!OPENSEARCH_HOME, NO_SERVER);

let node: Node;
test.beforeAll(async () => {
  test.setTimeout(300_000);
  node = await startNode();
});
test.afterAll(() => node?.stop());

test('connects to a cluster, filters it, and says what is approximate', async ({ page, launch }) => {
  test.slow();
  const startMs = Date.now() - 3_600_000;
  const documents = Array.from({ length: 12_000 }, (_, n) => ({
    '@timestamp': new Date(startMs + n * 250).toISOString(),
    log: { level: n > 9000 && n % 5 === 0 ? 'ERROR' : 'INFO' },
    message: n > 9000 && n % 5 === 0 ? `pool exhausted for order ${n}` : `order ${n} placed`,
    service: ['cart', 'search', 'payments'][n % 3],
    latency_ms: (n * 37) % 400,
  }));
  await node.load('logs-2026.03.01', documents);
  await launch();
  await runCommand(page, 'Connect to a cluster');
  const dialog = page.getByRole('dialog');
  await dialog.getByLabel('Address').fill(node.url);
  await expectAccessible(page);
  await dialog.getByRole('button', { name: 'Test the connection' }).click();
  await expect(dialog).toContainText('Connected to OpenSearch');
  await expect(dialog.getByLabel('Index')).toHaveValue('logs-*');
  await expect(dialog.getByLabel('Level field')).toContainText('log.level (detected)');
  await expectAccessible(page);
  await dialog.getByRole('button', { name: 'Open' }).click();

  await expect(rows(page).first()).toContainText('order 0 placed');
  await rows(page).first().click();
  await page.keyboard.press('End');
  await expect(rows(page).last()).toContainText('order 11999 placed');
  await filterBy(page, 'exhausted');
  await expect(statusBar(page)).toContainText('599');
  const caveats = page.getByRole('list', { name: 'About these results' });
  await expect(caveats).toContainText('whole words');
  await expectAccessible(page);
  await filterBy(page, 'level:info');
  await expect(caveats).toBeEmpty();
  await page.getByRole('tab', { name: 'Patterns' }).click();
  await expect(caveats).toContainText('random sample of 5,000');

  await page.reload();
  await expect(page).toHaveTitle(/logs-\* on 127/);
});
