import { readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { WHOLE_LOG } from '../../app/workspace/scope.ts';
import { openTestWorkspace } from '../support/open-workspace.ts';
import { SMALL_LOG } from '../support/small-log.ts';

const FILE = 'shop/.inquest/project.json';
const withProject = (contents, options = {}) =>
  openTestWorkspace({
    files: {
      [FILE]: typeof contents === 'string' ? contents : JSON.stringify({ version: 1, ...contents }),
      'shop/logs/a.log': SMALL_LOG,
      'outside.log': SMALL_LOG,
    },
    ...options,
  });
const addFilter = (filters) => [...filters, { ...WHOLE_LOG, name: 'errors', where: 'level:error' }];

describe('a project', () => {
  test('opens its own logs, and only offers those that lie or lead outside its folder', async () => {
    const { workspace, path } = await withProject({ logs: ['logs/a.log', '../outside.log', 'link.log'] });
    symlinkSync(path('outside.log'), path('shop/link.log'));
    await workspace.session.openProject(path('shop'));
    expect(workspace.logs.require().name).toBe('a.log');
    expect(workspace.session.offers.get()).toContainEqual({ kind: 'log', path: path('outside.log') });
    await expect(workspace.files.readText(path('outside.log'))).rejects.toMatchObject({ code: 'notGranted' });
  });

  test('keeps every save of two windows that save at once', async () => {
    const [first, second] = [await withProject({}), await openTestWorkspace({ files: {} })];
    const windows = [first.workspace, second.workspace];
    for (const { session } of windows) await session.openProject(first.path('shop'));
    await Promise.all([...windows, ...windows, ...windows].map(({ savedFilters }) => savedFilters.update(addFilter)));
    expect(JSON.parse(readFileSync(first.path(FILE), 'utf8')).filters).toHaveLength(6);
  });

  test('cannot change a setting', async () => {
    const wishes = { maskSecrets: false, exchangeFolder: '.', createProjects: true, externalAccess: true };
    const { workspace, path } = await withProject({ ...wishes, settings: wishes });
    const before = workspace.settings.value.get();
    await workspace.session.openProject(path('shop'));
    expect(workspace.settings.value.get()).toEqual(before);
  });

  test('saves a section without losing what a teammate changed meanwhile', async () => {
    const { workspace, path } = await withProject({});
    await workspace.session.openProject(path('shop'));
    writeFileSync(
      path(FILE),
      JSON.stringify({ version: 1, theirs: true, filters: [{ name: 'slow', where: 'latency_ms>9' }] }),
    );
    await workspace.savedFilters.update(addFilter);
    expect(JSON.parse(readFileSync(path(FILE), 'utf8'))).toMatchObject({
      theirs: true,
      filters: [{ name: 'slow' }, { name: 'errors' }],
    });
  });

  test('reports a damaged section and never overwrites it', async () => {
    const { workspace, path } = await withProject({ filters: 'oops' });
    await workspace.session.openProject(path('shop'));
    expect(workspace.projects.problems.get()).toEqual([expect.stringContaining('"filters"')]);
    await expect(workspace.savedFilters.update(addFilter)).rejects.toThrow(/neither used nor changed/);
    expect(readFileSync(path(FILE), 'utf8')).toContain('oops');
  });

  test.each([
    ['{"version": 2}', /newer Inquest/],
    ['{"version": 1,', /not valid JSON/],
  ])('whose file is %s is refused by name, and the open log stays', async (text, error) => {
    const { workspace, path, open } = await withProject(text);
    await open(path('outside.log'));
    await expect(workspace.session.openProject(path('shop'))).rejects.toThrow(error);
    expect(workspace.logs.require().name).toBe('outside.log');
  });

  test('is offered, not opened, when a log in it is', async () => {
    const { workspace, path, open } = await withProject({});
    await open(path('shop/logs/a.log'));
    expect(workspace.session.offers.get()).toEqual([{ kind: 'project', path: path('shop') }]);
    expect(workspace.projects.current.get()).toBeNull();
  });

  test('is created around the open log, but never over another', async () => {
    const { workspace, folder, path } = await openTestWorkspace();
    await workspace.session.createProject(folder);
    expect(JSON.parse(readFileSync(path('.inquest/project.json'), 'utf8'))).toMatchObject({
      version: 1,
      logs: ['app.log'],
    });
    await expect(workspace.session.createProject(folder)).rejects.toThrow(/a project already/);
  });

  test('comes back after a reload with its log and view, and stays among the recent ones once closed', async () => {
    const { workspace, path, storeFolder } = await withProject({ logs: ['logs'] }, { hasWindow: true });
    await workspace.session.openProject(path('shop'));
    await workspace.view.show({ selected: 9, scope: { ...WHOLE_LOG, where: 'level:error' } });

    const { workspace: later } = await openTestWorkspace({ files: {}, storeFolder, hasWindow: true });
    await later.session.restore();
    expect(later.view.current.get()).toMatchObject({ selected: 9, scope: { where: 'level:error' } });
    await later.session.closeProject();
    expect([later.projects.current.get(), later.logs.current.get()]).toEqual([null, null]);
    expect(later.recent.get().projects).toMatchObject([{ folder: path('shop') }]);
  });
});

test('a file that cannot be opened leaves the open log and its view as they were', async () => {
  const { workspace, path, open } = await openTestWorkspace({ files: { 'app.log': SMALL_LOG, 'empty.log': '' } });
  await workspace.view.setFilterText('level:error');
  await expect(open(path('empty.log'))).rejects.toThrow(/empty/);
  await expect(open(path('missing.log'))).rejects.toThrow(/missing\.log/);
  expect([workspace.logs.require().name, workspace.view.shown.get().text]).toEqual(['app.log', 'level:error']);
});
