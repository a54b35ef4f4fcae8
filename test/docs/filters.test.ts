import { expect, test } from 'vitest';
import { resolveFilter } from '../../app/log/filter/resolve.ts';
import { parseFormula } from '../../app/log/formula/parse.ts';
import { jsonLines } from '../support/command-line.ts';
import { openText } from '../support/open-text.ts';
import { openTestWorkspace } from '../support/open-workspace.ts';
import { blocksOf, PAGES, read } from './pages.ts';

const RECORD = {
  time: '2026-03-01T10:00:00Z',
  service: 'cart',
  http: { path: '/' },
  user: 'u',
  latency_ms: 1,
  took: '1s',
  size: '1MB',
  status: 200,
  code: '1',
};

/** The first column of each table of filters, and each `where` of a block of JSON. */
const FILTERS = PAGES.flatMap((page) => {
  const tables = read(page).match(/^\| Filter +\|[^]*?\n\n/gm) ?? [];
  const cells = [...tables.join('').matchAll(/^\| (`.*?`) +\|/gm)].flatMap(([, cell]) =>
    cell.slice(1, -1).split('`, `'),
  );
  const wheres = [...read(page).matchAll(/"where": ?("(?:[^"\\]|\\.)*")/g)].map(([, text]) => JSON.parse(text));
  return [...cells, ...wheres];
});

test('each filter in the manual runs as a filter, not as pasted text', async () => {
  const log = openText(jsonLines([RECORD]));
  expect(FILTERS.length).toBeGreaterThan(30);
  for (const written of FILTERS) {
    const { filter, searchedAsText } = await resolveFilter(written, log, { zone: 'UTC' });
    expect.soft(searchedAsText, written).toBe(false);
    await log.count({ filter });
  }
});

test('each formula in the manual can be read', () => {
  const formulas = blocksOf('docs/filters.md')
    .find(({ text }) => text.startsWith('mean('))
    .text.trim()
    .split('\n');
  for (const formula of formulas) expect(parseFormula(formula).keys, formula).not.toEqual([]);
});

test('the calls on the page about charts work on the sample', async () => {
  const { call, workspace } = await openTestWorkspace({ files: {} });
  await workspace.session.openSample();
  const [series, graph] = blocksOf('docs/charts.md').map(({ text }) => JSON.parse(text));
  expect((await call('series', series)).points).toBeGreaterThan(0);
  expect(await call('graph', graph)).toMatchObject({ unresolved: [], markers: [{ marks: 2 }] });
});
