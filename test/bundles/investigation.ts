import { readFileSync } from 'node:fs';
import { EVERYTHING } from '../../app/log/filter/filter.ts';
import { bundleMask } from '../../app/verbs/bundle/mask.ts';
import { resolveScope, WHOLE_LOG } from '../../app/workspace/scope.ts';
import { jsonLines } from '../support/command-line.ts';
import { temporaryFolder } from '../support/helper.ts';
import { openTestWorkspace } from '../support/open-workspace.ts';
import { SMALL_RECORDS } from '../support/small-log.ts';

export const SECRET = 'hunter2-Zq81xw';
export const GRAPHML =
  '<graphml><graph edgedefault="directed"><node id="web"/><node id="pay"/><edge source="web" target="pay"/></graph></graphml>';

/** A project with a chart, a report, a walk, two flags and a topology, whose log holds a secret. */
export async function investigation(options = {}) {
  const exchangeFolder = temporaryFolder();
  const files = {
    'shop.log': jsonLines(SMALL_RECORDS.map((record, at) => (at === 19 ? { ...record, password: SECRET } : record))),
    'shop.graphml': GRAPHML,
    'src/pay.js': 'export const pay = () => {};\n',
    '.inquest/project.json': JSON.stringify({
      version: 1,
      name: 'Shop',
      logs: ['shop.log'],
      topology: 'shop.graphml',
      sourceRoots: ['src'],
      filters: [{ name: 'Errors', where: 'level:error' }],
      analyses: [{ name: 'Count', steps: [{ verb: 'aggregate' }] }],
    }),
  };
  const rig = await openTestWorkspace({ files, settings: { exchangeFolder }, ...options });
  const { workspace, call, folder } = rig;
  await workspace.session.openProject(folder);
  await call('flag', { recordIndexes: [19], note: `See ${folder}/src/pay.js, password=${SECRET}` });
  await call('flag', { recordIndexes: [2], note: 'Still healthy', kind: 'confirmation' });
  await call('graph', { name: 'Latency', series: ['latency_ms'], notes: [{ text: 'Here', recordIndex: 29 }] });
  const sections = [
    { kind: 'finding', recordIndex: 19 },
    { kind: 'record', recordIndex: 2 },
    { kind: 'chart', graph: 'Latency' },
  ];
  await call('report', { name: 'Outage', sections });
  const steps = [{ caption: 'It fails', view: { record: 29 }, targets: [{ target: 'records:row:29' }] }];
  await call('walk', { name: 'Tour', steps });
  return { ...rig, exchangeFolder };
}

/** Packs as the window does. */
export async function packed(workspace, { where = '', masked = true, notes = '' } = {}) {
  const { anyTime } = await resolveScope({ ...WHOLE_LOG, where }, workspace.logs.require(), {});
  return workspace.bundles.pack({ filter: anyTime, notes, mask: masked ? bundleMask(workspace) : null });
}

/** Another workspace, in which this bundle has been opened. */
export async function opened(zip: Uint8Array) {
  const rig = await openTestWorkspace({ files: { 'case.inquest': zip } });
  return { ...rig, reply: await rig.call('open', { bundle: rig.path('case.inquest') }) };
}

export const recordsOf = async (workspace, filter = EVERYTHING) =>
  (await workspace.logs.require().log.page({ filter, offset: 0, limit: 1000 })).records;

export const VERSION_1 = () => readFileSync(new URL('../fixtures/bundle/version-1.inquest', import.meta.url));
