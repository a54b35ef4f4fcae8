import { expect, onTestFinished, test, vi } from 'vitest';
import { jsonLines } from '../support/command-line.ts';
import { openTestWorkspace } from '../support/open-workspace.ts';
import { blocksOf, filtersOn, firstColumn, PAGES } from './pages.ts';

const at = (step: number) => new Date(Date.UTC(2026, 2, 1, 10, 15, 0, step * 100)).toISOString();

/** Between them, these fit every filter of the manual, and give every formula a point. */
const FITTING = [1, 2, 3].map((n) => ({
  time: at(n),
  level: 'error',
  message: 'timeout 503: connection reset, pool exhausted, two words, part, regex, item:lamp, a b c, took 3400ms',
  service: n === 1 ? 'cart' : 'gateway',
  http: { path: n === 1 ? '/api/' : '/api/v1', status: 500 },
  user: 'u',
  'user name': 'Ada L.',
  trip: 'Trip(a=1)',
  stats: { bytes_sent: n },
  latency_ms: 2000,
  size: '3MB',
  status: 502,
  code: '500',
  index: 3,
  a: n,
  b: 2,
  c: 1,
  x: n,
  'odd name': n,
}));
const OTHERS = Array.from({ length: 5000 }, () => ({ time: '2026-02-28T09:00:00Z', msg: 'ok' }));

async function openFitting() {
  const rig = await openTestWorkspace({
    files: { 'logs/api.log': jsonLines(FITTING), 'logs/other.log': jsonLines(OTHERS) },
  });
  await rig.open(rig.path('logs'));
  return rig;
}

test('each filter in the manual selects some records and not others', async () => {
  const { call } = await openFitting();
  vi.setSystemTime(at(4));
  onTestFinished(() => void vi.useRealTimers());
  const { buckets } = await call('aggregate', { groupBy: 'pattern' });
  const filters = PAGES.flatMap(filtersOn);
  expect(filters.length).toBeGreaterThan(45);
  for (const written of filters) {
    const where = written.replace(/(?<=pattern:)\w+/, buckets[0].key).replace('{{service}}', 'cart');
    const { total } = await call('aggregate', { where });
    expect.soft(total, written).toBeGreaterThan(0);
    expect.soft(total, written).toBeLessThan(FITTING.length + OTHERS.length);
  }
});

/** The table of formulas shows operators and arguments by themselves. */
function formulasFrom(part: string) {
  if (/^(?:mean|sum|rolling\w+)$/.test(part)) return [`${part}(x, 2)`, `${part}(x, "5s")`];
  if (part.startsWith('(')) return [`mean${part.replace('N', '2')}`];
  if (/^[^\w"`]+$/.test(part)) return part.split(' ').map((operator) => `a ${operator} b`);
  if (part.startsWith('"')) return [`user != ${part}`];
  return [/^(?:[\d.]+|true|false)$/.test(part) ? `a + ${part}` : part.replace('…', 'b').replace(', N', ', 2')];
}

test('each formula in the manual gives points', async () => {
  const { call } = await openFitting();
  const block = blocksOf('docs/filters.md').find(({ text }) => text.startsWith('mean('));
  const formulas = [...block.text.trim().split('\n'), ...firstColumn('docs/filters.md', 'Part').flatMap(formulasFrom)];
  expect(formulas.length).toBeGreaterThan(40);
  for (const expr of formulas) expect.soft((await call('series', { expr })).points, expr).toBeGreaterThan(0);
});

test('the calls on the page about charts work on the sample', async () => {
  const { call, workspace } = await openTestWorkspace({ files: {} });
  await workspace.session.openSample();
  const [series, graph] = blocksOf('docs/charts.md').map(({ text }) => JSON.parse(text));
  expect((await call('series', series)).points).toBeGreaterThan(0);
  expect(await call('graph', graph)).toMatchObject({ unresolved: [], markers: [{ marks: 2 }] });
});

test('the project file and the format that the manual shows are read', async () => {
  const project = JSON.parse(blocksOf('docs/projects.md')[0].text);
  const pattern = blocksOf('docs/formats.md')
    .find(({ text }) => text.startsWith('(?<'))
    .text.trim();
  const { call, folder } = await openTestWorkspace({
    files: {
      '.inquest/project.json': JSON.stringify({ ...project, formats: [{ name: 'mine', pattern }] }),
      'logs/a.log': 'pump#E#1772359200#stalled\n',
      'src/a.js': '',
    },
  });
  await call('open', { project: folder });
  expect(await call('context')).toMatchObject({
    log: { format: 'mine', levels: { error: 1 }, firstTime: '2026-03-01T10:00:00.000Z' },
    project: { name: 'Shop', savedFilters: [{ name: 'Slow' }] },
  });
});
