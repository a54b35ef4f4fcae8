import { readdirSync, readFileSync } from 'node:fs';

export const PAGES = [
  'README.md',
  ...readdirSync('docs').flatMap((name) => (name.endsWith('.md') ? `docs/${name}` : [])),
];

export const read = (page: string) => readFileSync(page, 'utf8');

export const blocksOf = (page: string) =>
  [...read(page).matchAll(/^```(\w*).*\n([^]*?)^```/gm)].map(([, language, text]) => ({ language, text }));

/** What stands between backticks, outside blocks. */
export const spansOf = (page: string) =>
  [
    ...read(page)
      .replaceAll(/^```[^]*?^```/gm, '')
      .matchAll(/``.*?``|`([^`]+)`/g),
  ].flatMap(([, span]) => span ?? []);
