// What typing and streaming cost the window's main thread, in a conversation of 5,000 entries with the pinned `claude`.
import { chromium, type Page } from '@playwright/test';
import { askInSafe, button, composer, openSettings, pickFile } from '../../e2e/assistant/fixtures.ts';
import { findChromium } from '../../scripts/chromium.ts';
import { startHelper } from '../support/helper.ts';
import { inventedEntries, jsonLinesFile } from '../support/invented-transcript.ts';
import { startMockApi } from '../support/mock-api.ts';

const ENTRIES = 5000;
const TYPED = 'why did the pool run dry, and which orders failed while it was dry? '.repeat(2);
const ANSWER = 'The **pool** ran dry at [#21], and `checkout` then waited five seconds for each order.\n\n'.repeat(40);
const WORD_GAP_MS = 15;
const LONG_TASK_MS = 50;

async function restoreLongConversation(page: Page) {
  const entries = Object.fromEntries(
    inventedEntries(ENTRIES / 4).map((entry) => [String(entry.id).padStart(9, '0'), entry]),
  );
  const record = { version: 1, title: 'Long night', updatedAt: Date.now(), entryCount: ENTRIES, turns: ENTRIES / 4 };
  const lines = [
    { format: 'inquest-backup', version: 1, lines: 1 },
    { kind: 'conversation', id: 'long', record, entries },
  ];
  await openSettings(page, 'Storage');
  await pickFile(page, 'Restore…', jsonLinesFile(lines));
  await page.getByText('Restored 1 conversation').waitFor();
  await button(page, 'Close').click();
  await button(page, 'Past conversations').click();
}

/** Thread time, which a busy machine does not inflate. Waits inside `work` use cheap selectors, as theirs counts too. */
async function measure(page: Page, what: string, steps: number, work: () => Promise<unknown>) {
  const session = await page.context().newCDPSession(page);
  await session.send('Performance.enable', { timeDomain: 'threadTicks' });
  const busyMs = async () =>
    1000 * (await session.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'TaskDuration')!.value;
  const tasks = await page.evaluateHandle(() => {
    const long: number[] = [];
    new PerformanceObserver((list) => long.push(...list.getEntries().map(({ duration }) => duration))).observe({
      type: 'longtask',
    });
    return long;
  });
  const before = await busyMs();
  await work();
  const eachMs = ((await busyMs()) - before) / steps;
  const long = await tasks.jsonValue();
  const longest = long.length > 0 ? `, the longest ${Math.max(...long)} ms` : '';
  console.log(`${what}: ${eachMs.toFixed(1)} ms; ${long.length} tasks over ${LONG_TASK_MS} ms${longest}`);
  await session.detach();
}

const api = await startMockApi();
const helper = await startHelper({ env: api.claudeEnv });
const browser = await chromium.launch({ executablePath: findChromium() });

async function type(page: Page, shown: string) {
  await composer(page).focus();
  await measure(page, `a key, ${shown}`, TYPED.length, () => page.keyboard.type(TYPED, { delay: 30 }));
}

async function typeAndStream(page: Page, shown: string) {
  await type(page, shown);
  await composer(page).fill(api.script({ text: ANSWER, delayMs: WORD_GAP_MS }));
  const ended = await page.evaluateHandle(() => {
    const list = document.querySelector('[role=log]')!;
    const done = new Promise<void>((resolve) =>
      new MutationObserver(() => list.lastElementChild?.matches('[data-kind=end]') && resolve()).observe(list, {
        childList: true,
      }),
    );
    return { done };
  });
  await measure(page, `a streamed word, ${shown}`, ANSWER.split(/\s+/).length, async () => {
    await page.keyboard.press('Enter');
    await ended.evaluate(({ done }) => done);
  });
}

try {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  await page.goto(helper.url);
  await page.getByRole('button', { name: 'Why did checkouts start failing?' }).waitFor();
  await type(page, 'in an empty chat');
  await restoreLongConversation(page);
  const row = await page.getByRole('button', { name: /^Long night/ }).elementHandle();
  await measure(page, `opening ${ENTRIES} entries`, 1, async () => {
    await row!.click();
    await page.waitForFunction(() => document.querySelector('[role=log] > *'));
  });
  await askInSafe(page, api.script('Started.'));
  await page.getByText('Started.').waitFor();
  await page.locator('[aria-label=Send]').waitFor();

  await typeAndStream(page, 'the last 500 shown');
  const earlier = page.locator('.transcript-earlier');
  while (await earlier.isVisible()) await earlier.click();
  await page.locator('.transcript-latest').click();
  await typeAndStream(page, `all ${ENTRIES} shown`);
} finally {
  await browser.close();
  await helper.stop();
  await api.close();
}
