import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { escaped } from '../../app/workspace/reports/document.ts';
import { onPaper, PALETTE, themed } from '../../app/workspace/reports/palette.ts';

test('exports have the colours of the window', () => {
  const css = readFileSync('app/ui/theme/tokens.css', 'utf8');
  function valueOf(token: string): string | undefined {
    const value = new RegExp(`--${token}: (.*);`).exec(css)?.[1];
    return value?.startsWith('var(') ? valueOf(value.slice('var(--'.length, -1)) : value;
  }
  for (const [token, [light, dark]] of Object.entries(PALETTE)) {
    expect([token, valueOf(token)]).toEqual([token, `light-dark(${light}, ${dark})`]);
  }
});

test('a picture takes the theme’s colours, and its words stay as they are', () => {
  const words = ` fill="${onPaper('text')}" `;
  for (const text of [words, escaped(words)]) {
    expect(themed(`<text fill="${onPaper('text')}">${text}</text>`)).toBe(`<text fill="var(--text)">${text}</text>`);
  }
});
