import { expect, test } from '@playwright/test';
import { faults } from './picture.ts';

const inBox = (overflow: string) =>
  `<div style="width: 20px; overflow: ${overflow}"><button style="width: 80px">Go</button></div>`;

const CASES = [
  ['pass a control that can be scrolled to', inBox('auto'), []],
  ['find a control with no name', '<button style="width: 30px; height: 30px"></button>', [/^button-name/]],
  ['find a page that scrolls sideways', '<p style="width: 2000px">Wide</p>', [/^the page is \d+ px wide/]],
  ['find a control outside the window', '<button style="position: fixed; top: -9px">Go</button>', [/outside the/]],
  ['find a control that is cut', inBox('hidden'), [/^button "Go" is cut by div/]],
] as const;

for (const [title, markup, expected] of CASES) {
  test(`the checks ${title}`, async ({ page }) => {
    await page.setContent(`<!doctype html><html lang="en"><title>Page</title><main><h1>Page</h1>${markup}</main>`);
    expect(await faults(page)).toEqual(expected.map((pattern) => expect.stringMatching(pattern)));
  });
}
