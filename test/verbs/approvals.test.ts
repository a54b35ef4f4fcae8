import { expect, test } from 'vitest';
import { VERBS } from '../../app/verbs/verbs.ts';
import { investigation } from '../bundles/investigation.ts';

const steps = [{ caption: 'Look' }];
const sections = [{ kind: 'narrative', text: 'It broke.' }];
const onShelf = (name: string) => [{ name, delete: true }, { name, rename: 'New' }, { restore: 'Old' }];

/** `file` and `newProject` are asked while their settings are on, and refused otherwise. */
const TABLE: Record<string, Partial<Record<'run' | 'ask' | 'file' | 'newProject', object[]>>> = {
  context: { run: [{}] },
  read: { run: [{ recordIndex: 1 }] },
  aggregate: { run: [{}] },
  series: { run: [{ expr: 'latency_ms' }] },
  coverage: { run: [{}] },
  source: { run: [{ file: 'pay.js' }] },
  filter: { run: [{ where: 'x' }] },
  goto: { run: [{ recordIndex: 1 }] },
  flag: { run: [{ recordIndexes: [1] }] },
  topology: { run: [{ select: 'pay' }, { saveFocusAs: 'Pay' }] },
  spotlight: { run: [{ target: 'filter' }, { clear: true }] },
  propose: { run: [{ summary: 'Try', items: [{ kind: 'starter', starter: 'nginx' }] }] },
  graph: {
    run: [{ name: 'New', series: ['a'] }, { name: 'Latency' }, { name: 'Latency', close: true }, { restore: true }],
    ask: [...onShelf('Latency'), { name: 'Latency', series: ['a'] }, { name: 'Latency', clearNotes: true }],
  },
  report: {
    run: [{ name: 'Outage' }, { restore: true }],
    ask: [...onShelf('Outage'), { name: 'New', sections }, { name: 'Outage', sections }],
    file: [{ name: 'Outage', path: 'a.pdf' }, { recordIndex: 19, path: 'a.pdf' }, { bundle: { path: 'a.inquest' } }],
  },
  walk: {
    run: [{ name: 'Tour', play: true }, { end: true }, { restore: true }],
    ask: [...onShelf('Tour'), { name: 'New', steps }],
    file: [{ name: 'Tour', reel: 'a.html' }],
  },
  screenshot: { ask: [{}], file: [{ path: 'a.png' }] },
  source_root: { run: [{}], ask: [{ add: ['lib'] }, { remove: ['src'] }] },
  import: { ask: [{ bundle: 'a.inquest' }, { bundle: 'a.inquest', categories: ['GRAPHS'] }] },
  open: {
    ask: [
      ...['log', 'baseline', 'project', 'graphml', 'bundle'].map((key) => ({ [key]: 'a' })),
      ...['log', 'baseline', 'graph', 'project', 'all'].map((close) => ({ close })),
      { logs: ['a', 'b'] },
      { project: 'a', create: true },
      { discover: 'graphml' },
      { follow: true },
      { analysis: 'Count' },
      { restore: 'last' },
      { restore: 'dismiss' },
    ],
    newProject: [{ project: 'a', create: { offerDigest: 'x' } }],
  },
};

test('each verb and each of its actions is run, asked or refused as the settings say', async () => {
  expect(Object.keys(TABLE).toSorted()).toEqual(VERBS.map(({ name }) => name).toSorted());
  const { workspace, dispatcher, exchangeFolder } = await investigation({ hasWindow: true });
  workspace.pointing.attach({ reveal: async () => new Map(), capture: () => Promise.reject(new Error('Not run')) });
  const rows = Object.entries(TABLE).flatMap(([verb, kinds]) =>
    Object.entries(kinds).flatMap(([kind, inputs]) => inputs.map((input) => ({ verb, input, kind }))),
  );
  for (const on of [true, false]) {
    await workspace.settings.update({ exchangeFolder: on ? exchangeFolder : null, createProjects: on });
    for (const { kind, ...call } of rows) {
      const asked = { kind: 'ask', action: expect.any(String), consequence: expect.stringMatching(/\.$/) };
      const refused = { kind: 'refuse', error: expect.stringContaining('turn it on in Settings') };
      const expected = kind === 'run' ? { kind } : kind === 'ask' || on ? asked : refused;
      expect.soft(dispatcher.judge(call, 'hosted'), JSON.stringify(call)).toMatchObject(expected);
      if (kind !== 'run') expect.soft((await dispatcher.dispatch(call, { kind: 'hosted' })).ok).toBe(false);
    }
  }
});

test('only the hosted assistant is offered propose', async () => {
  const { dispatcher } = await investigation({ hasWindow: true });
  const call = { verb: 'propose', input: TABLE.propose.run[0] };
  const kinds = ['hosted', 'in-app', 'external', 'script'] as const;
  expect(kinds.map((kind) => dispatcher.tools(kind).length)).toEqual([19, 18, 18, 18]);
  expect(kinds.map((kind) => dispatcher.judge(call, kind).kind)).toEqual(['run', 'refuse', 'refuse', 'refuse']);
});
