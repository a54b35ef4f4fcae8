import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { INQUEST } from '../test/support/helper.ts';
import { expect, expectAccessible, runCommand, test } from './support/fixtures.ts';
import { clipboard, detail, filterBar, filterBy, jsonLines, rows, selectedRow, statusBar } from './support/window.ts';

const START_MS = Date.parse('2026-03-01T10:00:00Z');

/** A record a second for twenty minutes. With the incident, the database fails in the eleventh minute. */
function serviceLog(incident = true) {
  return jsonLines(
    Array.from({ length: 1200 }, (_, n) => {
      const failing = incident && n >= 600 && n < 660;
      return {
        time: new Date(START_MS + n * 1000).toISOString(),
        level: failing ? 'error' : 'info',
        service: failing ? 'db' : ['web', 'cart', 'db'][n % 3],
        msg: failing ? `pool exhausted after ${n} tries` : `served page ${n}`,
        latency_ms: failing ? 5000 + n : 10 + (n % 40),
        trace_id: `4bf92f3577b3${String(Math.floor(n / 3)).padStart(4, '0')}`,
      };
    }),
  );
}

test('filters as one types, completes, points at a mistake, and goes back', async ({ page, launch, write }) => {
  await launch({ args: [write('app.log', serviceLog())] });
  await expect(rows(page).first()).toContainText('served page 0');
  await expectAccessible(page);

  await page.keyboard.press('/');
  await page.keyboard.type('serv');
  await expect(page.getByRole('option', { name: 'service' })).toBeVisible();
  await page.keyboard.press('Tab');
  await page.keyboard.type('d');
  await page.getByRole('option', { name: 'db 440' }).click();
  await page.keyboard.type('EXHAUSTED');
  await expect(filterBar(page)).toHaveValue('service:db EXHAUSTED');
  await expect(statusBar(page)).toContainText('60 of 1,200 records');
  await expect(rows(page).first().locator('mark')).toHaveText('exhausted');

  await page.keyboard.insertText(' levle:error');
  await expect(page.getByRole('alert')).toContainText('No field "levle". Did you mean "level"?');
  await expect(page.locator('.filter-underline u')).toHaveText('levle');
  await expect(statusBar(page)).toContainText('60 of 1,200 records');

  await page.getByRole('button', { name: 'Back' }).click();
  await expect(filterBar(page)).toHaveValue('');
  await page.getByRole('button', { name: 'Forward' }).click();
  await expect(filterBar(page)).toHaveValue('service:db EXHAUSTED');

  await filterBy(page, 'https://example.com/a?b=c');
  await expect(page.getByText('searched as text')).toBeVisible();
  await page.getByRole('button', { name: 'Show all records' }).click();
  await page.getByRole('button', { name: /^latency_ms/ }).click();
  await page.getByRole('button', { name: 'p99 5,647' }).click();
  await expect(statusBar(page)).toContainText('13 of 1,200 records');
});

test('is worked by keyboard, and keeps the view, flags and saved filters through a reload', async ({
  page,
  launch,
  write,
}) => {
  await launch({ args: [write('app.log', serviceLog())] });
  await filterBy(page, 'service:db');
  await page.keyboard.press('e');
  await expect(selectedRow(page)).toContainText('after 600 tries');
  // No key waits for the one before it to show.
  await page.keyboard.type('jjkfit starts here\n');
  await expect(page.getByRole('textbox', { name: 'Note' })).toHaveValue('it starts here');
  await expect(detail(page)).toContainText('after 601 tries');
  await expect(page.getByRole('grid', { name: 'Records', exact: true })).toBeFocused();

  await detail(page).getByRole('button', { name: 'Around it' }).click();
  await expect(detail(page).getByRole('row', { name: 'served page 598' })).toContainText('cart');
  await expect(filterBar(page)).toHaveValue('service:db');
  await detail(page).getByRole('button', { name: 'Changes' }).click();
  await expect(detail(page)).toContainText('5600 → 5601 (+1)');

  await expectAccessible(page);
  await runCommand(page, 'Save this filter');
  await page.getByRole('textbox', { name: 'Name' }).fill('Database');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('button', { name: 'Database', exact: true })).toBeVisible();

  await page.reload();
  await expect(selectedRow(page)).toContainText('after 601 tries');
  await expect(selectedRow(page)).toBeInViewport();
  await expect(page.getByRole('textbox', { name: 'Note' })).toHaveValue('it starts here');
  await page.keyboard.press('r');
  await expect(rows(page)).toHaveText([/600 tries/, /\+1 s.*601 tries/, /\+1 s.*602 tries/]);
  await page.getByRole('button', { name: 'Database', exact: true }).click();
  await expect(filterBar(page)).toHaveValue('service:db');

  await page.keyboard.press('c');
  await expect(page.getByRole('button', { name: 'info 1,140' })).toBeVisible();
  for (const key of ['h', 'Home', 'Shift+PageDown', 'Enter']) await page.keyboard.press(key);
  await expect(page.getByRole('button', { name: /^Mar 1, 10:00:00 – 10:01:50/ })).toBeVisible();
  await runCommand(page, 'Show rare patterns first');
  await page.getByRole('list', { name: 'Patterns' }).waitFor();
  await page.keyboard.type('j\n');
  await expect(filterBar(page)).toHaveValue(/^pattern:/);
  await expect(page.locator('.filter-pattern')).toHaveAttribute('data-tip', /^\w+: \S/);

  await page.keyboard.press('?');
  await expect(page.getByRole('dialog')).toContainText('Follow this request');
  await expectAccessible(page);
});

test('does by the palette what a click on a value or a pattern does, and says why a key cannot work', async ({
  page,
  launch,
  write,
}) => {
  await launch({ args: [write('app.log', serviceLog())] });
  await page.getByRole('group', { name: 'Field service' }).waitFor();
  async function choose(title: string, ...answers: [question: string, typed: string][]) {
    await runCommand(page, title);
    for (const [question, typed] of answers) await page.getByPlaceholder(question).pressSequentially(`${typed}\n`);
  }

  await page.keyboard.press('r');
  await expect(page.getByText('No record is selected.')).toBeVisible();
  await choose('Filter for a field’s value', ['Which field?', 'service'], ['Which value of service?', 'db']);
  await expect(filterBar(page)).toHaveValue('service:db');
  await choose('Filter out a level', ['Which level?', 'info']);
  await expect(filterBar(page)).toHaveValue('service:db -level:info');
  await choose('Filter by a number', ['Which field?', 'latency'], ['Which range', 'from max']);
  await expect(rows(page)).toHaveText([/659 tries/]);

  // These keys come before the filter is in force.
  await filterBar(page).fill('');
  await page.keyboard.type('tries\ner');
  await expect(rows(page)).toHaveText([/600 tries/, /601 tries/, /602 tries/]);
  await page.keyboard.type('2r');
  await expect(rows(page)).toHaveCount(3);
  await choose('Filter out a value of this record', ['Which value?', 'latency']);
  await expect(rows(page)).toHaveText([/601 tries/, /602 tries/]);
  await choose('Ask about a pattern', ['Which pattern?', 'pool']);
  await expect(page.getByRole('region', { name: 'Assistant panel' })).toContainText('Pattern pool exhausted');
});

test('explains a spike, lists patterns, and compares with another log', async ({ page, launch, write }) => {
  const healthy = write('healthy.log', serviceLog(false));
  await launch({ args: [write('app.log', serviceLog())] });
  await expect(page.getByRole('button', { name: 'info 1,140' })).toBeVisible();
  const box = (await page.getByRole('img', { name: 'Records over time' }).boundingBox())!;
  await page.mouse.move(box.x + box.width * 0.48, box.y + 20);
  await page.mouse.down();
  await page.mouse.move(box.x + box.width * 0.57, box.y + 20);
  await page.mouse.up();
  await page.getByRole('button', { name: 'What sets it apart' }).click();
  const differences = page.getByRole('list', { name: 'Differences' });
  await expect(differences.getByRole('button').first()).toContainText(/new.*pool exhausted/);
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Another time' }).click();
  await differences.getByRole('button', { name: 'pool exhausted' }).click();
  await expect(statusBar(page)).toContainText('60 of 1,200 records');

  await page.getByRole('button', { name: 'Show all time' }).click();
  await page.getByRole('button', { name: 'Clear the filter' }).click();
  await page.getByRole('tab', { name: 'Patterns' }).click();
  const patterns = page.getByRole('list', { name: 'Patterns' }).getByRole('listitem');
  await expect(patterns).toHaveText([/1,140.*served page \*/, /60.*pool exhausted after \* tries/]);
  await page.getByRole('button', { name: 'Rare' }).click();
  await expect(patterns.first()).toContainText('pool exhausted');
  await expectAccessible(page);
  await patterns.last().hover();
  await patterns.last().getByRole('button', { name: 'Filter out this pattern' }).click();
  await expect(patterns).toHaveCount(1);

  await page.getByRole('button', { name: 'Clear the filter' }).click();
  await runCommand(page, 'Compare with another log');
  await page.getByRole('combobox', { name: 'Path' }).fill(healthy);
  await page.getByRole('button', { name: 'Compare with', exact: true }).click();
  await expect(differences).toContainText('Other log · 1,200');
  await expect(differences.getByRole('button').first()).toContainText(/new.*pool exhausted/);
});

test('keeps awkward values exact and as text, in the view, a filter, a command, a link and an export', async ({
  page,
  launch,
  write,
  folder,
}) => {
  const path = String.raw`C:\tmp\"a" it's $(touch made)`;
  const line = `{"time":"2026-03-01T10:00:00.100200Z","msg":"<img src=x onerror=alert(1)>","id":9007199254740993,"path":${JSON.stringify(path)}}`;
  const other = '{"time":"2026-03-01T12:01:00+02:00","msg":"other","id":9007199254740992,"path":"b"}';
  await launch({ args: [write("o'dd name.log", `${line}\n${other}\n`)] });
  await expect(rows(page)).toHaveText([/10:00:00\.100200.*<img src=x onerror=alert\(1\)>/, /10:01:00\.000/]);

  await rows(page).first().click();
  await detail(page).getByRole('button', { name: '9007199254740993' }).click();
  await expectAccessible(page);
  await page.getByRole('menuitem', { name: 'Filter out' }).click();
  await expect(rows(page)).toHaveText([/other/]);
  await expect(detail(page)).toContainText('outside the filter');
  await page.getByRole('button', { name: 'Back' }).click();
  await detail(page).getByRole('button', { name: path }).click();
  await page.getByRole('menuitem', { name: 'Filter for' }).click();
  await expect(rows(page)).toHaveText([/<img/]);

  await runCommand(page, 'Copy as a command');
  await expect(page.getByText('Copied the command.')).toBeVisible();
  const script = `inquest() { "${process.execPath}" "${INQUEST}" "$@"; }; ${await clipboard(page)} --json`;
  const printed = execFileSync('sh', ['-c', script], { cwd: folder, env: { HOME: folder } }).toString();
  expect(JSON.parse(printed).fields).toMatchObject({ path, id: '9007199254740993' });

  await runCommand(page, 'Export matching records');
  const downloading = page.waitForEvent('download');
  await page.getByRole('button', { name: 'Export 1 record' }).click();
  expect(readFileSync(await (await downloading).path(), 'utf8')).toBe(`${line}\n`);

  await runCommand(page, 'Copy a link to this view');
  await expect(page.getByText('Copied the link.')).toBeVisible();
  const link = await clipboard(page);
  await runCommand(page, 'Close the log');
  await page.getByText('Drop a log here').waitFor();
  await page.goto(link);
  await page.getByRole('alertdialog').getByRole('button', { name: 'Open' }).click();
  await expect(rows(page)).toHaveText([/<img/]);
});

test('reaches the last of two million rows, and moves row by row among them', async ({ page, launch, write }) => {
  await launch({ args: [write('many.log', Array.from({ length: 2e6 }, (_, n) => `r${n}\n`).join(''))] });
  await statusBar(page).getByText('2,000,000 records').waitFor();
  const grid = page.getByRole('grid', { name: 'Records' });
  await expect(grid).toHaveAttribute('aria-rowcount', '2000001');
  await grid.evaluate((element) => (element.scrollTop = element.scrollHeight));
  await expect(rows(page).filter({ hasText: 'r1999999' })).toBeInViewport({ ratio: 0.9 });

  await runCommand(page, 'Go to a record');
  await page.getByRole('textbox', { name: 'Record number' }).fill('1,500,000');
  await page.keyboard.press('Enter');
  await expect(selectedRow(page)).toHaveText('r1500000');
  await expect(detail(page)).toContainText('#1,500,000');
  const top = Number(await grid.getAttribute('data-top-index'));
  await grid.hover();
  await page.mouse.wheel(0, 110);
  await expect(grid).toHaveAttribute('data-top-index', String(top + 5));

  await page.keyboard.press('Escape');
  await expect(detail(page)).toBeHidden();
  await page.keyboard.type('7');
  await grid.waitFor({ state: 'detached' });
  await page.keyboard.type('1');
  await expect(grid).toHaveAttribute('data-top-index', String(top + 5));
});

test('clips a huge line and says so, and shows all of a record that matches deep inside', async ({
  page,
  launch,
  write,
}) => {
  const frames = Array.from({ length: 10 }, (_, n) => `\tat shop.Frame${n}.run(Frame${n}.java:1)\n`).join('');
  const text = `2026-03-01 10:00:00 ERROR boom\n${frames}2026-03-01 10:00:01 INFO ${'x'.repeat(8e6)} needle\n2026-03-01 10:00:02 INFO fine\n`;
  await launch({ args: [write('app.log', text)] });
  await filterBy(page, 'needle');
  await expect(rows(page)).toHaveText([/xxx.*\+8 MB/]);
  await rows(page).click();
  await expect(detail(page)).toContainText('are not shown');

  await filterBy(page, 'frame9');
  await expect(rows(page)).toHaveText([/boom.*\+10 lines/]);
  await rows(page).click();
  await expect(detail(page)).toContainText('Frame0.run');
  await expect(detail(page).locator('mark').first()).toHaveText('Frame9');
});

test('lists the nodes of a Fluxtion record in the order in which they ran', async ({ page, launch, write }) => {
  const nodes = ['pump: { rate: 3}', 'valve: { open: false}', 'pump: { rate: 4}'].map((node) => `        - ${node}\n`);
  await launch({
    args: [
      write(
        'audit.yaml',
        `eventLogRecord:\n    logTime: 1800000001250\n    event: Tick\n    nodeLogs:\n${nodes.join('')}---\n`,
      ),
    ],
  });
  await rows(page)
    .first()
    .click({ position: { x: 600, y: 10 } });
  await expect(detail(page).getByRole('listitem')).toHaveText(['pumprate 3', 'valveopen false', 'pumprate 4']);
});
