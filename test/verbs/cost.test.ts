import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { tokensOf } from '../../app/verbs/context/tokens.ts';
import { VERBS } from '../../app/verbs/verbs.ts';
import { jsonLines } from '../support/command-line.ts';
import { openTestWorkspace } from '../support/open-workspace.ts';

test('the whole tool list takes under 8,000 tokens', async () => {
  const { dispatcher } = await openTestWorkspace({ files: {} });
  const tools = dispatcher.tools('hosted').map((tool) => ({ ...tool, annotations: undefined }));
  expect(tools).toHaveLength(VERBS.length);
  expect(JSON.stringify(tools).length / 3).toBeLessThan(8000);
});

test('context names the sample’s errors, and when they began and ended, in under 1,500 tokens', async () => {
  const { call, workspace } = await openTestWorkspace({ files: {} });
  await workspace.session.openSample();
  const told = await call('context');
  expect(told.problems.patterns[0]).toMatchObject({
    template: expect.stringContaining('no connection free'),
    during: expect.stringMatching(/T02:29:\d\dZ\/02:41:\d\dZ$/),
  });
  expect([told.moreSections, told.log.otherFields]).toEqual([undefined, undefined]);
  expect(tokensOf(told)).toBeLessThan(1500);
});

const idOf = (at: number) => createHash('sha1').update(String(at)).digest('hex');
const wide = (valueOf: (at: number) => string) => ({
  'wide.log': jsonLines([
    { level: 'error', ...Object.fromEntries(Array.from({ length: 1000 }, (_, at) => [`label.n${at}`, valueOf(at)])) },
  ]),
});
const DISORDERED = 'Mar  1 10:00:09 host app[1]: ERROR later\nMar  1 10:00:01 host app[1]: earlier\n';

test.each([
  ['a thousand fields of ids', wide(idOf)],
  ['a thousand fields in Chinese', wide(() => '连接池已耗尽'.repeat(9))],
  [
    'many files that each have warnings',
    Object.fromEntries(Array.from({ length: 25 }, (_, at) => [`${idOf(at)}.log`, DISORDERED])),
  ],
])('context takes under 1,500 tokens for %s, with long flags and filters, and more when asked', async (_, files) => {
  const { call, open, folder, workspace } = await openTestWorkspace({ files });
  await open(folder);
  await call('flag', { recordIndexes: [0], note: 'A long finding. '.repeat(120) });
  const { scope } = workspace.view.current.get();
  await workspace.savedFilters.update(() => Array.from({ length: 40 }, (__, at) => ({ ...scope, name: idOf(at) })));
  const told = await call('context');
  expect(tokensOf(told)).toBeLessThan(1500);
  expect(told).toMatchObject({ view: { moreFlags: expect.stringContaining('view') }, moreSections: ['project'] });
  const asked = await call('context', { sections: ['view', 'project'] });
  expect([asked.view.flags.length, asked.project.savedFilters.length]).toEqual([1, 40]);
});
