// What a user does in the window, and how long it takes until the page shows the result.
import { basename } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { openPlainBrowser, type PlainBrowser } from './plain-browser.ts';

const PATIENCE_MS = 120_000;
const CONTROL = 2;
export const ROWS = '[aria-label=Records] [role=row][aria-selected]';
export const COUNT = '.status-count[aria-busy=false]';

/** A selector, and a pattern that the text of all its elements must match. */
export type Sight = [selector: string, text: string];

/** Runs in the page. */
const INSTRUMENTS = `
  globalThis.longestTaskMs = 0;
  new PerformanceObserver((list) => {
    for (const { duration } of list.getEntries()) longestTaskMs = Math.max(longestTaskMs, duration);
  }).observe({ type: 'longtask' });
  for (const type of ['input', 'keydown', 'drop']) addEventListener(type, () => (globalThis.actedAtMs = performance.now()), true);
  globalThis.when = (holds, what) => new Promise((resolve, reject) => {
    setTimeout(() => reject(new Error('Never saw ' + what + ' in: ' + document.body.innerText)), ${PATIENCE_MS});
    const look = () => holds() && (watcher.disconnect(), resolve(performance.now() - (globalThis.actedAtMs ?? 0)));
    const watcher = new MutationObserver(look);
    watcher.observe(document, { subtree: true, childList: true, characterData: true, attributes: true });
    look();
  });
  globalThis.sighting = (selector, text) => when(() => {
    const shown = [...document.querySelectorAll(selector)];
    return shown.length > 0 && shown.every((element) => new RegExp(text, 'i').test(element.textContent));
  }, selector + ' with ' + text);`;

const see = (page: PlainBrowser, ...sight: Sight) => page.evaluate(`sighting(...${JSON.stringify(sight)})`);

export async function openWindow(url: string) {
  const page = await openPlainBrowser(url, INSTRUMENTS);
  await see(page, ROWS, '');
  await page.evaluate('navigator.serviceWorker.ready.then(() => 0)');
  await closeLog(page);
  // The browser has work of its own just after it starts.
  await sleep(1500);
  return page;
}

/** Does something, and gives the time from that to each sighting. */
export async function timeUntil(page: PlainBrowser, act: () => Promise<unknown>, ...sights: Sight[]) {
  await page.evaluate(
    `actedAtMs = performance.now(); longestTaskMs = 0; seen = Promise.all(${JSON.stringify(sights)}.map((sight) => sighting(...sight))); 0`,
  );
  await act();
  return page.evaluate<number[]>('seen');
}

/** Replaces the text in the box with this label, as one keystroke. */
export async function fill(page: PlainBrowser, label: string, text: string) {
  const box = `[role=combobox][aria-label=${label}]`;
  await see(page, box, '');
  await page.evaluate(`
    document.querySelector('${box}').focus();
    document.activeElement.select();
    document.execCommand('insertText', false, ${JSON.stringify(text)})`);
}

async function runCommand(page: PlainBrowser, title: string) {
  await page.press('k', CONTROL);
  await fill(page, 'Command', title);
  await see(page, '[role=option][aria-selected=true]', title);
  await page.press('Enter');
}

export async function closeLog(page: PlainBrowser) {
  await runCommand(page, 'Close the log');
  await page.evaluate(`when(() => !document.querySelector('${ROWS}'), 'the log close')`);
}

/** Enter then opens it. */
export async function pickPath(page: PlainBrowser, path: string) {
  await runCommand(page, 'Browse this machine');
  await fill(page, 'Path', path);
  await see(page, '[role=option]:first-child', basename(path));
}

export async function dropFromDisk(page: PlainBrowser, path: string) {
  const drag = { x: 600, y: 400, data: { items: [], files: [path], dragOperationsMask: 1 } };
  const send = (type: string) => page.send('Input.dispatchDragEvent', { type, ...drag });
  await send('dragEnter');
  await send('dragOver');
  // The browser lets go of a drop that comes before the page has accepted the drag.
  await see(page, '.drop-zone', '');
  await send('dragOver');
  await send('drop');
}
