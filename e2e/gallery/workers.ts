// Loading and failed states last a moment, or never come, so these stop the window's messages to its workers.
import type { Page } from '@playwright/test';

/** Holds every query until the returned function is called. */
export async function stallWorkers(page: Page) {
  const release = await page.evaluateHandle(() => {
    const post = Reflect.get(Worker.prototype, 'postMessage');
    const held: (() => void)[] = [];
    Worker.prototype.postMessage = function (...parts: unknown[]) {
      held.push(() => Reflect.apply(post, this, parts));
    };
    return () => {
      Worker.prototype.postMessage = post;
      for (const send of held) send();
    };
  });
  return () => release.evaluate((run) => run());
}

/** Fails every query until the returned function is called. */
export async function failWorkers(page: Page) {
  const mend = await page.evaluateHandle(() => {
    const post = Reflect.get(Worker.prototype, 'postMessage');
    Worker.prototype.postMessage = () => {
      throw new Error('big.log could not be read. Check that it is still there, then read it again.');
    };
    return () => void (Worker.prototype.postMessage = post);
  });
  return () => mend.evaluate((run) => run());
}

/** Large enough that its queries go to the workers. */
export const bigLog = () =>
  Array.from({ length: 300_000 }, (_, n) => {
    const time = new Date(Date.UTC(2026, 2, 1) + n * 100).toISOString();
    return `time=${time} level=${n % 50 ? 'info' : 'error'} service=${n % 3 ? 'web' : 'cart'} msg="order ${n} placed by a customer" ms=${n % 977}\n`;
  }).join('');
