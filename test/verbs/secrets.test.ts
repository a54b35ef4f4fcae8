// These verbs return no record, so each gets a secret by the way that it could: a node, a bundle, a name.
import { writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { packed } from '../bundles/investigation.ts';
import { jsonLines } from '../support/command-line.ts';
import { openTestWorkspace } from '../support/open-workspace.ts';

const SECRET = 'hunter2-Zq81xPl0';
const TEXT = `password=${SECRET}`;
const files = {
  '.inquest/project.json': '{"version":1,"logs":["a.log"],"topology":"g.graphml"}',
  'a.log': jsonLines(['web', 'web', 'pay', TEXT].map((service) => ({ service, msg: 'started' }))),
  'g.graphml': `<graphml><graph><node id="web"/><node id="pay"/><node id="db ${TEXT}"/></graph></graphml>`,
  [`${TEXT} .log`]: 'started\n',
};

const CALLS = {
  coverage: ({ call }) => call('coverage'),
  async spotlight({ call, workspace }) {
    workspace.pointing.attach({ reveal: async () => new Map() });
    await workspace.pointing.light([{ target: `topology:node:${TEXT}` }]);
    return call('spotlight', { target: 'status', add: true });
  },
  async import({ call, workspace, path }) {
    await workspace.flags.set([0], { note: TEXT });
    writeFileSync(path('a.inquest'), (await packed(workspace, { masked: false, notes: TEXT })).zip);
    return call('import', { bundle: 'a.inquest' });
  },
  propose: ({ call }) => call('propose', { summary: 'Open it', items: [{ kind: 'logToOpen', path: `${TEXT} .log` }] }),
};

test.each(Object.entries(CALLS))('%s hands over a secret only while masking is off', async (_, callVerb) => {
  for (const maskSecrets of [false, true]) {
    const rig = await openTestWorkspace({ files, hasWindow: true, settings: { maskSecrets } });
    await rig.workspace.session.openProject(rig.folder);
    expect(JSON.stringify(await callVerb(rig)).includes(SECRET)).toBe(!maskSecrets);
  }
});
