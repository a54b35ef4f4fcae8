import { cpSync, existsSync, readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { STARTER_IDS } from '../../app/workspace/setup/starters.ts';
import { GRAPHML } from '../bundles/investigation.ts';
import { openTestWorkspace } from '../support/open-workspace.ts';
import { SMALL_LOG } from '../support/small-log.ts';

test.each(STARTER_IDS)('the %s starter’s log, chart, filter and analysis all work', async (id) => {
  const { workspace, call, folder } = await openTestWorkspace({ files: {} });
  cpSync(join(import.meta.dirname, '../../public/starters', id), folder, { recursive: true });
  expect((await call('open', { project: folder })).log.records).toBeGreaterThan(50);
  expect(workspace.projects.problems.get()).toEqual([]);
  expect((await call('aggregate', { where: workspace.savedFilters.value.get()[0].where })).total).toBeGreaterThan(0);
  expect((await call('series', { expr: workspace.charts.shelf.all.get()[0].lines[0].expr })).points).toBeGreaterThan(9);
  const { steps } = await call('open', { analysis: workspace.analyses.all.get()[0].name });
  expect(steps[1].result.total).toBeGreaterThan(0);
  expect(readdirSync(folder)).toContain('gitignore');
});

async function inProject() {
  const files = {
    'shop/.inquest/project.json': '{"version":1}',
    'shop/src/a.js': '',
    'shop/a.log': SMALL_LOG,
    'shop/g.graphml': GRAPHML,
    'other/b.log': SMALL_LOG,
  };
  const rig = await openTestWorkspace({ files, hasWindow: true });
  await rig.workspace.session.openProject(rig.path('shop'));
  return { ...rig, propose: (...items: object[]) => rig.call('propose', { summary: 'Set up', items }) };
}

test('an offer changes nothing until the user accepts an item, and context has each outcome', async () => {
  const { workspace, call, path, propose } = await inProject();
  symlinkSync(path('other'), path('shop/link'));
  const { items } = await propose(
    { kind: 'sourceRoot', path: 'src' },
    { kind: 'logToOpen', path: 'a.log' },
    { kind: 'graphml', path: 'g.graphml' },
    { kind: 'logToOpen', path: 'link/b.log' },
    { kind: 'logToOpen', path: '../other/absent.log' },
  );
  expect(items.slice(3).map(({ problem }) => problem)).toEqual(Array(2).fill('It lies outside the project’s folder.'));
  expect([workspace.logs.current.get(), await workspace.source.roots.list()]).toEqual([null, []]);
  await expect(propose({ kind: 'sourceRoot', path: 'src' })).rejects.toThrow(/waiting already/);

  await workspace.proposals.answer(workspace.proposals.waiting.get().items.slice(1));
  const { proposals, log } = await call('context');
  expect(proposals.last.map(({ outcome }) => outcome).join()).toBe('declined,applied,applied,impossible,impossible');
  expect([log.name, await workspace.source.roots.list()]).toEqual(['a.log', []]);
});

test('an offer lapses with its project, and a starter is offered alone', async () => {
  const { workspace, call, path, propose } = await inProject();
  const starter = { kind: 'starter', starter: 'python' };
  await expect(propose(starter, { kind: 'sourceRoot', path: 'src' })).rejects.toThrow(/only item/);
  await expect(propose({ ...starter, path: path('new') })).rejects.toThrow(/no path/);
  await propose(starter);
  await workspace.session.closeProject();
  expect((await call('context')).proposals.last).toMatchObject([{ outcome: 'lapsed' }]);
  expect(existsSync(path('new'))).toBe(false);
});
