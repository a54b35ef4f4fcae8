import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { greenhouseLog } from '../../scripts/samples/greenhouse-log.ts';
import { folderWith } from '../support/command-line.ts';
import { openTestWorkspace } from '../support/open-workspace.ts';
import { fluxtionNode, graphml } from './graphs.ts';

const lines = (records: object[]) => records.map((record) => `${JSON.stringify(record)}\n`).join('');
const TRACES = lines(
  [
    ['web', 't1', 'info'],
    ['web', 't2', 'info'],
    ['cart', 't1', 'warn'],
    ['search', 't2', 'info'],
    ['db', 't1', 'error'],
    ['web', 't1', 'error'],
    ['cron', '-', 'info'],
    ['db', '-', 'info'],
  ].map(([service, trace_id, level], at) => ({ time: 1.8e12 + at * 10, level, service, trace_id, msg: `step ${at}` })),
);
const edgesOf = ({ nodes }: { nodes: { id: string; to?: string[] }[] }) =>
  nodes.flatMap(({ id, to = [] }) => to.map((target) => `${id}>${target}`)).toSorted();

async function openWith(log: string, graph?: string) {
  const opened = await openTestWorkspace({ files: { 'app.log': log, 'g.graphml': graph ?? '' } });
  if (graph) await opened.workspace.topology.graphml.open(opened.path('g.graphml'));
  return opened;
}

describe('with no GraphML', () => {
  test('infers a graph from trace ids, says so, and refuses coverage', async () => {
    const { call } = await openWith(TRACES);
    const result = await call('topology');
    expect(result.inferred).toMatch(/Inferred.*service.*trace_id/);
    expect(edgesOf(result)).toEqual(['cart>db', 'web>cart', 'web>search']);
    expect(result.nodes).toContainEqual({ id: 'db', records: 2, errors: 1, firstError: { recordIndex: 4 } });
    await expect(call('coverage')).rejects.toThrow('Coverage needs GraphML');
  });

  test('prefers parent spans to the order of records', async () => {
    const spans = [
      ['db', 'c', 'a'],
      ['cart', 'b', 'a'],
      ['web', 'a'],
    ];
    const { call } = await openWith(
      lines(spans.map(([app, spanId, parentSpanId]) => ({ msg: 'done', app, traceId: 't', spanId, parentSpanId }))),
    );
    expect(edgesOf(await call('topology'))).toEqual(['web>cart', 'web>db']);
  });

  test('takes any field for nodes, in any format', async () => {
    const { call } = await openWith('msg=a team=red request_id=1\nmsg=b team=blue request_id=1\n');
    await expect(call('topology')).rejects.toThrow('by which field');
    await expect(call('topology', { by: 'tean' })).rejects.toThrow('Did you mean "team"?');
    expect(edgesOf(await call('topology', { by: 'team' }))).toEqual(['red>blue']);
  });

  test('steps through a trace, moving the selection, and stops at its end', async () => {
    const { call, workspace } = await openWith(TRACES);
    await expect(call('topology', { step: 1 })).rejects.toThrow('Give recordIndex');
    const first = await call('topology', { recordIndex: 2 });
    expect(first).toMatchObject({ position: 2, of: 4, currentNode: 'cart' });
    expect(first.steps).toMatchObject([0, 2, 4, 5].map((recordIndex) => ({ recordIndex, afterMs: recordIndex * 10 })));
    expect(await call('topology', { step: 9 })).toMatchObject({ position: 4, recordIndex: 5, currentNode: 'web' });
    expect(workspace.view.current.get()).toMatchObject({ selected: 5, tab: 'topology' });

    await call('topology', { sync: false });
    await call('goto', { recordIndex: 1 });
    expect(await call('topology', { step: -1 })).toMatchObject({ recordIndex: 4, currentNode: 'db' });
    expect(workspace.view.current.get().selected).toBe(1);
  });
});

describe('with plain GraphML', () => {
  const GRAPH = graphml(['web', 'cart', 'db', 'search', 'mail'], ['web>cart', 'cart>db', 'web>search', 'cart>mail']);

  test('coverage names silent nodes and strangers, of the log or of the view', async () => {
    const { call } = await openWith(TRACES, GRAPH);
    await call('filter', { where: 'level:error' });
    expect(await call('coverage')).toMatchObject({
      declared: 5,
      covered: 4,
      ratio: 0.8,
      recordsScanned: 8,
      neverLogged: [{ instanceId: 'mail' }],
      loggedButNotInTopology: ['cron'],
    });
    const filtered = await call('coverage', { filtered: true, limit: 1 });
    expect(filtered).toMatchObject({ covered: 2, uncovered: 3, recordsScanned: 2 });
    expect(filtered.note).toContain('neverLogged lists 1 of 3');
  });

  test('focuses nest, are saved and are recalled', async () => {
    const { call } = await openWith(TRACES, GRAPH);
    await expect(call('topology', { focus: true })).rejects.toThrow('Select a node first');
    await expect(call('topology', { select: 'kart' })).rejects.toThrow('Did you mean "cart"?');
    expect(await call('topology', { select: 'db', scope: 'routes', focus: true })).toMatchObject({ visibleNodes: 3 });
    const inner = await call('topology', { scope: 'neighbours', focus: true, saveFocusAs: 'storage' });
    expect(inner).toMatchObject({ visibleNodes: 2, totalNodes: 5, focus: ['routes of db', 'storage'] });
    expect(await call('topology', { pop: true })).toMatchObject({ visibleNodes: 3 });
    expect(await call('topology', { showAll: true })).toMatchObject({ visibleNodes: 5, selected: null });
    expect(await call('topology', { focus: 'storage' })).toMatchObject({ visibleNodes: 2 });
    expect(await call('topology', { select: 'mail' })).toMatchObject({ visibleNodes: 5, focus: [] });
  });

  test('a picture marks a record’s path', async () => {
    const { workspace } = await openWith(TRACES, GRAPH);
    const svg = await workspace.topology.svg({ recordIndex: 4 }, {});
    expect(svg.match(/<circle/g)).toHaveLength(3);
    expect(svg).toContain('silent');
  });

  test('a file that cannot be read leaves the graph open', async () => {
    const { workspace, path, call } = await openWith(TRACES, GRAPH);
    await expect(workspace.topology.graphml.open(path('app.log'))).rejects.toThrow('not valid XML');
    expect(await call('topology')).toMatchObject({ graphml: 'g.graphml' });
  });

  test('one outside the project is offered, and an approval lasts on this machine alone', async () => {
    const outside = join(folderWith({ 'g.graphml': GRAPH }), 'g.graphml');
    const project = JSON.stringify({ version: 1, logs: ['a.log'], topology: outside });
    const folder = folderWith({ '.inquest/project.json': project, 'a.log': TRACES });
    async function start(storeFolder?: string) {
      const opened = await openTestWorkspace({ files: {}, storeFolder });
      await opened.workspace.session.openProject(folder);
      return opened;
    }
    const first = await start();
    expect(await first.workspace.topology.graphml.named()).toMatchObject({ state: 'offered' });
    await expect(first.workspace.files.readText(outside)).rejects.toThrow('outside the files');
    await first.workspace.topology.graphml.open(outside);
    expect(readFileSync(join(folder, '.inquest/project.json'), 'utf8')).toBe(project);
    expect(await (await start(first.storeFolder)).call('topology')).toMatchObject({ graphml: 'g.graphml' });
    expect(await (await start()).call('topology')).toHaveProperty('inferred');
  });
});

describe('with an audit log', () => {
  test('the sample’s pager never logs, and its smoother turns NaN', async () => {
    const graph = readFileSync('public/samples/greenhouse/greenhouse.graphml', 'utf8');
    const { call } = await openWith(greenhouseLog(), graph);
    const coverage = await call('coverage');
    expect(coverage).toMatchObject({ declared: 8, covered: 7, loggedButNotInTopology: [] });
    expect(coverage.neverLogged).toEqual([{ instanceId: 'pager', class: 'example.greenhouse.Pager' }]);
    expect(coverage.excludedFromDenominator).toHaveLength(3);

    const boiler = await call('topology', { select: 'boiler', scope: 'node' });
    expect(boiler).toMatchObject({ visibleNodes: 11, totalNodes: 13 });
    expect(boiler.nodes[0].records).toBe(greenhouseLog().match(/- boiler:/g)!.length);
    expect(await call('aggregate', { where: boiler.where })).toMatchObject({ total: boiler.nodes[0].records });

    const [{ recordIndex }] = (await call('read', { where: 'hasNaN:true' })).records;
    expect(await call('topology', { recordIndex })).toMatchObject({ position: 1, currentNode: 'AirReading' });
    expect(await call('topology', { step: 3 })).toMatchObject({ currentNode: 'smoother', logged: 'mean: NaN' });
  });

  test('a change of level annotates a node, and a broken record covers none', async () => {
    const log = `eventLogRecord:
    logTime: 1
    event: EventLogControlEvent
    eventToString: EventLogConfig{level=WARN, logRecordProcessor=null, sourceId=door, groupId=null}
    nodeLogs:
        - cab: { thread: t, method: onCall}
---
eventLogRecord:
    logTime: 2
    event: Call
    event: Forged
    nodeLogs:
        - door: { open: true}
---
`;
    const { call } = await openWith(log, graphml(['cab', 'door'].map((id) => fluxtionNode(id, 'NODE', 'org.x.Part'))));
    expect(await call('coverage')).toMatchObject({
      neverLogged: [{ instanceId: 'door' }],
      levelAnnotations: [{ sourceId: 'door', level: 'WARN', recordIndex: 0 }],
    });
    expect((await call('topology', { recordIndex: 1 })).note).toContain('withheld');
  });
});
