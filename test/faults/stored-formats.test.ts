import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { inquest, jsonLines } from '../support/command-line.ts';
import { temporaryFolder } from '../support/helper.ts';
import { startMockApi } from '../support/mock-api.ts';
import { openTestWorkspace } from '../support/open-workspace.ts';
import { layOutProject, layOutSession } from './stored-session.ts';

test('a project file of version 1 opens with every section, and saving keeps the others as they were', async () => {
  const { project } = layOutProject(temporaryFolder());
  const written = () => JSON.parse(readFileSync(join(project, '.inquest/project.json'), 'utf8'));
  const before = written();
  const { workspace, call } = await openTestWorkspace({ files: {} });
  await workspace.session.openProject(project);

  expect(workspace.projects.problems.get()).toEqual([]);
  const sections = {
    filters: workspace.savedFilters.value.get(),
    formats: workspace.customFormats.value.get(),
    analyses: workspace.analyses.all.get(),
    charts: workspace.charts.shelf.all.get(),
    reports: workspace.reports.shelf.all.get(),
    walks: workspace.walks.shelf.all.get(),
    focuses: workspace.topology.focuses.all.get(),
  };
  expect(sections).toMatchObject(Object.fromEntries(Object.keys(sections).map((key) => [key, before[key]])));
  expect(JSON.stringify(await call('context'))).toMatch(/shop\.log.*shop\.graphml.*src/s);

  await workspace.savedFilters.update(() => []);
  expect(written()).toEqual({ ...before, filters: [] });
});

test('scripted mode goes on from the folder that version 1 wrote, and the helper lists its pairing', async () => {
  const api = await startMockApi();
  onTestFinished(() => api.close());
  const { project, env, files } = layOutSession(temporaryFolder(), 1);
  const { id } = Object.entries(files).find(([path]) => path.includes('/conversations/'))![1] as { id: string };
  const question = api.script({ calls: [{ verb: 'context' }] }, 'Still.');

  const resumed = await inquest(['ask', '--in-app', '--resume', id, question, project], {
    env: { ...env, ...api.relayEnv, INQUEST_API_KEY: 'dummy' },
  });
  expect(resumed).toMatchObject({ status: 0, stdout: 'Still.\n' });
  expect(api.turns()[0]!.text).toMatch(/What failed\?.*charge 9 timed out.*Charges time out from/s);
  expect(api.lastResults().at(-1)!.text).toContain('The first timeout');
  expect((await inquest(['windows'], { env })).stdout).toContain('Chrome on');
});

test('scripted mode refuses a folder from a newer Inquest by name', async () => {
  const { project, state, env } = layOutSession(temporaryFolder(), 1);
  const version = join(state, 'scripted/version.json');
  writeFileSync(version, '2');
  const { status, stderr } = await inquest(['run', project, '--verb', 'read'], { env });
  expect([status, readFileSync(version, 'utf8')]).toEqual([1, '2']);
  expect(stderr).toContain(`${state}/scripted was written by a newer Inquest`);
});

test('scripts that flag one log at the same time keep each other’s flags', async () => {
  const { project, env } = layOutProject(temporaryFolder());
  const flagging = (first: number) =>
    jsonLines(Array.from({ length: 10 }, (_, n) => ({ verb: 'flag', input: { recordIndexes: [first + n] } })));
  await Promise.all([0, 10].map((first) => inquest(['run', project], { env, stdin: flagging(first) })));
  const { json } = await inquest(['run', project, '--verb', 'context'], { env });
  expect(json[0].result.view.flags).toHaveLength(20);
});
