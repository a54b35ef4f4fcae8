// Analyses, bundles, sharing and clusters.
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { MOST_ROWS } from '../../app/log/cluster/columns.ts';
import { NO_SERVER, OPENSEARCH_HOME, startNode } from '../../test/cluster/opensearch.ts';
import { button, test } from '../assistant/fixtures.ts';
import { runCommand } from '../support/fixtures.ts';
import { clipboard, filterBy, rows } from '../support/window.ts';
import { picture } from './picture.ts';
import { holdScript, pictureDialog, pictureMenu } from './scenes.ts';

const BUNDLE = join(import.meta.dirname, '../../test/fixtures/bundle/version-1.inquest');

test('an analysis', async ({ page, openProject }) => {
  await openProject();
  await runCommand(page, 'New analysis');
  await page.getByRole('textbox', { name: 'Name' }).fill('Records of a level');
  await page.getByLabel('where of step 1', { exact: true }).fill('level:{{level}}');
  await page.getByLabel('Default for level').fill('error');
  await button(page, 'Add a step').click();
  await button(page, 'Add an input to step 2').click();
  await page.getByLabel('Input 3 of step 2').selectOption('limit');
  await picture(page, 'analyses-editor');
  await page.getByLabel('limit of step 2', { exact: true }).fill('ten');
  await button(page, 'Add a step').click();
  await page.getByLabel('Verb of step 3').selectOption('open');
  await page.getByLabel('Input 1 of step 3').selectOption('close');
  await page.getByLabel('close of step 3', { exact: true }).selectOption('log');
  await button(page, 'Save').click();
  await picture(page, 'analyses-editor-mistake', () => page.getByRole('alert').scrollIntoViewIfNeeded());
  await page.getByLabel('limit of step 2', { exact: true }).fill('10');
  await button(page, 'Save').click();
  await page.getByRole('dialog').waitFor({ state: 'hidden' });
  await pictureMenu(page, 'analyses-menu', 'More for Records of a level', async () => {
    if (!(await button(page, 'Records of a level').isVisible())) await runCommand(page, 'Show the sidebar');
    await button(page, 'Records of a level').hover();
  });
  await runCommand(page, 'Run Records of a level');
  await button(page, 'Run').click();
  await page.getByText('Allow this step?').waitFor();
  await pictureDialog(page, 'analyses-asking');
  await page.getByText('Result', { exact: true }).last().click();
  await picture(page, 'analyses-results');
});

test('bundles and sharing', async ({ page, openProject, write }) => {
  const external = [{ path: 'cpu.csv', label: 'cpu', time: 'time', value: 'load' }];
  const charts = [{ name: 'Orders', lines: [{ expr: 'order' }], external }];
  await openProject({ '.inquest/project.json': JSON.stringify({ version: 1, logs: ['shop.log'], charts }) });
  const reload = () => page.reload().then(() => rows(page).first().waitFor());
  await runCommand(page, 'Export matching records');
  await button(page, 'Export 40 records').waitFor();
  await picture(page, 'sharing-export');
  await page.evaluate(() => void (WritableStreamDefaultWriter.prototype.close = () => new Promise(() => {})));
  await button(page, 'Export 40 records').click();
  await pictureDialog(page, 'sharing-exporting');
  await reload();
  await runCommand(page, 'Pack an evidence bundle');
  await button(page, 'Pack 40 records').waitFor();
  await picture(page, 'bundles-pack');
  const finishPacking = await holdScript(page, 'pack');
  await button(page, 'Pack 40 records').click();
  await picture(page, 'bundles-packing');
  finishPacking();
  await page.getByText('Left out of the bundle').waitFor();
  await pictureDialog(page, 'bundles-left-out');
  await runCommand(page, 'Copy a link');
  await page.getByText('Copied the link').waitFor();
  const link = await clipboard(page);
  const path = write('theirs.inquest', readFileSync(BUNDLE));
  async function pick(command: string) {
    await runCommand(page, command);
    await page
      .getByRole('dialog', { name: /evidence bundle/ })
      .getByRole('combobox')
      .fill(path);
    await page.getByRole('option', { name: /theirs/ }).waitFor();
    await page.keyboard.press('Enter');
  }
  await pick('Import from a bundle');
  await page.getByText('Another install').waitFor();
  await pictureDialog(page, 'bundles-import');
  // The import has loaded the script already.
  await reload();
  const finishOpening = await holdScript(page, 'open-copy');
  await pick('Open a bundle');
  await page.getByText('Checking and unpacking').waitFor();
  await picture(page, 'bundles-opening');
  finishOpening();
  await page.getByText('throwaway').waitFor();
  await picture(page, 'bundles-open');
  await pictureDialog(page, 'bundles-details', 'Show the bundle’s details');
  await page.goto(link);
  await pictureDialog(page, 'sharing-link');
});

/** As much of a cluster as its dialog asks for. It takes any sign-in. */
async function startCluster() {
  const field = (type: string) => ({ [type]: { type, searchable: true, aggregatable: type !== 'text' } });
  const answers = {
    _resolve: { indices: [{ name: 'logs-2026.03.01' }] },
    _field_caps: { fields: { '@timestamp': field('date'), message: field('text'), 'log.level': field('keyword') } },
    '': { version: { number: '2.19.0', distribution: 'opensearch' } },
  };
  const server = createServer(({ url = '', headers }, response) => {
    response.writeHead(headers.authorization ? 200 : 401, { 'content-type': 'application/json' });
    response.end(JSON.stringify(Object.entries(answers).find(([part]) => url.includes(part))![1]));
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

test('connecting to a cluster', async ({ page, launch, write, folder }) => {
  const url = await startCluster();
  write('.inquest/project.json', JSON.stringify({ version: 1, logs: [`${url}/logs-*`] }));
  await launch({ args: [folder] });
  await button(page, 'Connect…').waitFor();
  await picture(page, 'cluster-offer');
  await runCommand(page, 'Connect to a cluster');
  await page.getByLabel('Address').waitFor();
  await picture(page, 'cluster-dialog');
  await page.getByLabel('Address').fill(url);
  await page.getByRole('switch').click();
  await button(page, 'Test the connection').click();
  await page.getByRole('alert').waitFor();
  await page.getByLabel('User', { exact: true }).fill('me');
  await page.getByLabel('Password', { exact: true }).fill('made-up');
  await picture(page, 'cluster-refused');
  await page.keyboard.press('Enter');
  await page.getByLabel('Level field').waitFor();
  await picture(page, 'cluster-connected');
});

test('what a real cluster cannot answer exactly', async ({ page, launch }) => {
  test.skip(!OPENSEARCH_HOME, NO_SERVER);
  const node = await startNode();
  try {
    const at = (number: number) => new Date(Date.now() - number * 1000).toISOString();
    await node.load(
      'logs-1',
      Array.from({ length: MOST_ROWS + 1 }, (_, number) => ({
        '@timestamp': at(number),
        message: `order ${number} placed`,
        order: number,
      })),
    );
    await launch();
    await runCommand(page, 'Connect to a cluster');
    await page.getByLabel('Address').fill(node.url);
    await button(page, 'Test the connection').click();
    await page.getByLabel('Level field').waitFor();
    await button(page, 'Open').click();
    await rows(page).getByText('placed').first().waitFor();
    await filterBy(page, 'placed');
    await page.getByText('whole words').waitFor();
    await picture(page, 'cluster-caveats');
    await runCommand(page, 'New chart');
    await page.getByRole('combobox', { name: 'Line 1: Field or formula' }).fill('order * 2');
    await button(page, 'Save').click();
    await button(page, 'Save').waitFor({ state: 'hidden' });
    await page.getByText('covers only the latest').first().waitFor();
    await picture(page, 'cluster-partial');
  } finally {
    await node.stop();
  }
});
