import { expect, test } from 'vitest';
import { turnsAt } from '../../app/workspace/pointing/walk.ts';
import { openTestWorkspace } from '../support/open-workspace.ts';
import { SMALL_LOG } from '../support/small-log.ts';

const STEPS = [
  {
    caption: 'Errors',
    view: { filter: { where: 'level:error' } },
    targets: [{ target: 'filter', caption: 'Only errors' }],
  },
  { caption: 'The first', view: { record: 9 }, targets: ['records:row:9', 'histogram'] },
  { caption: 'All again', view: { filter: null, tab: 'summary' } },
];

/** Stands in for a window in which everything but `absent` can be found. */
async function openOnStage(files?: Record<string, string>, absent: string[] = []) {
  const opened = await openTestWorkspace({ files, hasWindow: true });
  opened.workspace.pointing.attach({
    async reveal(targets) {
      if (targets.includes('topology')) await opened.workspace.view.show({ tab: 'topology' });
      return new Map(targets.filter((target) => absent.includes(target)).map((target) => [target, `No ${target}.`]));
    },
    capture: () => Promise.reject(new Error('No picture.')),
  });
  return { ...opened, lit: () => opened.workspace.pointing.lit.get().map(({ target }) => target) };
}

test('what needs a window is refused without a question in scripted mode, while a walk can still be saved', async () => {
  const { call, dispatcher } = await openTestWorkspace();
  expect(await call('walk', { name: 'W', steps: STEPS })).toEqual({ saved: 'W', steps: 3 });
  const calls = [
    { verb: 'spotlight', input: { target: 'filter' } },
    { verb: 'screenshot', input: {} },
    { verb: 'walk', input: { name: 'W', play: true } },
    { verb: 'walk', input: { name: 'W', reel: 'w.html' } },
  ];
  for (const refused of calls) {
    expect(dispatcher.judge(refused, 'script')).toEqual({
      kind: 'refuse',
      error: expect.stringContaining('needs a window'),
    });
  }
});

test.each([
  [{ caption: 'a', view: { record: 400 } }, 'Step 2: There is no record 400'],
  [{ caption: 'a', view: { filter: 'servise:pay' } }, 'service'],
  [{ caption: 'a', view: { graph: 'None' } }, 'no chart'],
  [{ caption: 'a', targets: ['menu:Log'] }, 'cannot point at a menu'],
  [{ caption: 'a', targets: ['moon'] }, 'is no target'],
  [{ caption: 'a', conversationThrough: 'x' }, 'no turn "x"'],
  [{}, 'steps[1].caption'],
])('refuses a walk with the step %j', async (step, reason) => {
  const { call, workspace } = await openTestWorkspace();
  await expect(call('walk', { name: 'W', steps: [STEPS[0], step] })).rejects.toThrow(reason);
  expect(workspace.walks.shelf.all.get()).toEqual([]);
});

test('a step shows the same view from whichever side it is reached', async () => {
  const { call, workspace, lit } = await openOnStage();
  await call('walk', { name: 'W', steps: STEPS });
  const viewOf = async (step: number) => (
    await call('walk', { name: 'W', play: true, step }),
    workspace.view.current.get()
  );
  expect(await viewOf(3)).toMatchObject({ tab: 'patterns', selected: 9, scope: { where: '' } });
  expect(await viewOf(2)).toMatchObject({ tab: 'records', selected: 9, scope: { where: 'level:error' } });
  expect(lit()).toEqual(['records:row:9', 'histogram']);
  expect(await viewOf(1)).toMatchObject({ selected: null });
  await call('walk', { end: true });
  expect([lit(), workspace.walks.playing.get()]).toEqual([[], null]);
});

test('on another log a walk is historical, and points at none of its records', async () => {
  const { call, workspace, open, path, lit } = await openOnStage({
    'app.log': SMALL_LOG,
    'other.log': SMALL_LOG.replaceAll('served', 'sent'),
  });
  await call('walk', { name: 'W', steps: STEPS });
  await open(path('other.log'));
  const { warnings } = await call('walk', { name: 'W', play: true, step: 2 });
  expect(warnings).toEqual([expect.stringContaining('made on app.log')]);
  expect([lit(), workspace.view.current.get().selected]).toEqual([['histogram'], null]);
  await expect(workspace.walks.record('W', 'More')).rejects.toThrow('Open that log');
});

test('shows a conversation only as far as the step has reached', async () => {
  const { call, workspace } = await openTestWorkspace();
  const turns = [
    { id: 'q', role: 'user', text: 'Why?' },
    { id: 'a', role: 'assistant', text: 'Because.' },
  ];
  const steps = [undefined, 'q', undefined, 'a'].map((conversationThrough) => ({ caption: 'x', conversationThrough }));
  await call('walk', { name: 'W', steps, conversation: { turns } });
  expect(steps.map((_, at) => turnsAt(workspace.walks.shelf.require('W'), at).length)).toEqual([0, 1, 1, 2]);
});

test('one missing target refuses all, and leaves the view and the lights as they were', async () => {
  const { call, workspace, lit } = await openOnStage(undefined, ['detail']);
  await call('spotlight', { target: 'filter', caption: 'Here' });
  await expect(call('spotlight', { targets: [{ target: 'topology' }, { target: 'detail' }] })).rejects.toThrow(
    'No detail.',
  );
  expect([lit(), workspace.view.current.get().tab]).toEqual([['filter'], 'records']);
});

test('lights are added and cleared, outlast a query, and go out when the view changes', async () => {
  const { call, lit } = await openOnStage();
  await call('spotlight', { targets: [{ target: 'filter' }, { target: 'status' }] });
  await call('spotlight', { target: 'tab:graph', add: true });
  expect((await call('spotlight', { target: 'filter', clear: true })).lit).toEqual([
    { n: 1, target: 'status' },
    { n: 2, target: 'tab:charts' },
  ]);
  await call('aggregate');
  expect(lit()).toHaveLength(2);
  await call('filter', { where: 'level:error' });
  expect(lit()).toEqual([]);
});
