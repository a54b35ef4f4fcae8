import { readdirSync, readFileSync } from 'node:fs';

export const PAGES = [
  'README.md',
  ...readdirSync('docs').flatMap((name) => (name.endsWith('.md') ? `docs/${name}` : [])),
];

export const read = (page: string) => readFileSync(page, 'utf8');

export const blocksOf = (page: string) =>
  [...read(page).matchAll(/^```(\w*).*\n([^]*?)^```/gm)].map(([, language, text]) => ({ language, text }));

/** What stands between backticks, outside blocks. */
export const spansIn = (text: string) =>
  [...text.replaceAll(/^```[^]*?^```/gm, '').matchAll(/`` (.*?) ``|`([^`]+)`/g)].map(([, a, b]) => a ?? b);

export const spansOf = (page: string) => spansIn(read(page));

/** What a page's tables with this heading show in their first column. */
export const firstColumn = (page: string, heading: string) =>
  (read(page).match(new RegExp(String.raw`^\| ${heading} +\|[^]*?\n\n`, 'gm')) ?? [])
    .flatMap((table) => table.split('\n'))
    .flatMap((row) => spansIn(/^\| (`.*?) \|/.exec(row)?.[1] ?? ''));

/** A field, then an operator and a value. An `=` is more often a setting or logged text. */
const TERM = /^-?(?:"[^"]+"|[a-z][\w.]*)(?::(?!\/\/)|[<>]=?|!=)\S/;
const NOT_A_FILTER = new Set(['file:line', 'analyser_<verb>']);

/** The filters in a page's tables of them, its sentences and its JSON. */
export const filtersOn = (page: string) => [
  ...new Set([
    ...firstColumn(page, 'Filter'),
    ...spansOf(page).filter((span) => TERM.test(span) && !NOT_A_FILTER.has(span)),
    ...[...read(page).matchAll(/"where": ?("(?:[^"\\]|\\.)*")/g)].map(([, text]) => JSON.parse(text)),
  ]),
];
